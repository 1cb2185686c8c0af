import { make } from "/static/lib/dom.js";
import { toHex } from "/static/lib/sha256.js";
import { grouped, memoryOf } from "./fairness.js";

/** @import { Scene } from "/static/lib/event_queue.js" */
/** @import { Shown, Snapshot, Table, View } from "./shapes.js" */
/** @import { MatchState } from "/static/match/shapes.js" */
/** @typedef {{ kind: "stirred", table: Table }} Stirred */

/**
 * Stands in front of a scene. It notes the seed's hash, answers with this browser's random value,
 * and holds the game back until the board is rolled.
 * @param {Scene<View, Shown> & { hold: (delay: string) => void }} scene
 * @param {HTMLElement} log
 * @param {() => { room: string, matchState: MatchState | null,
 *   send: (command: object, turn: number) => unknown }} connection
 * @returns {Scene<View, Shown | Stirred>}
 */
export function withStirring(scene, log, connection) {
  /** @type {Snapshot | null} */
  let heldBack = null;

  /** @param {Snapshot} snapshot */
  function draw(snapshot) {
    const { seal, turn, winner } = snapshot.view;
    const { room, matchState, send } = connection();
    const memory = memoryOf(room);
    // Only the first hash counts: a later one could have been chosen to suit our value.
    if (!memory.values.hash && !winner) memory.change({ hash: seal.hash });
    heldBack = seal.stirs_due ? snapshot : null;
    if (!heldBack) {
      scene.draw(snapshot);
      const hash = make("code", {}, grouped(seal.hash));
      const summary = make("summary", {}, "The dice were sealed before the first roll.");
      log.append(make("details", { class: "mf-entry" }, summary, "Their hash is ", hash));
      return;
    }
    const match = matchState?.match;
    const ours = snapshot.yours.includes(seal.stirs.length);
    scene.hold(match?.friends ? "The board is rolled once both players are here…" : "");
    if (!ours || match?.result || (match?.open_seat ?? null) !== null) return;
    if (!memory.values.stir) {
      const stir = toHex(crypto.getRandomValues(new Uint8Array(16)));
      memory.change({
        stir,
        earlier: seal.stirs.join(),
        total: seal.stirs.length + seal.stirs_due,
      });
    }
    send({ kind: "stir", value: memory.values.stir }, turn);
  }

  return {
    draw,

    animate(event) {
      if (!heldBack) return event.kind === "stirred" ? undefined : scene.animate(event);
      const told = event.kind === "stirred" ? [] : [event];
      heldBack = { ...heldBack, view: { ...event.table, log: [...heldBack.view.log, ...told] } };
    },

    onIdle() {
      if (heldBack) draw(heldBack);
      else scene.onIdle?.();
    },
  };
}
