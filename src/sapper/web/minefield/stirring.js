import { make } from "../lib/dom.js";
import { toHex } from "../lib/sha256.js";
import { grouped, memoryOf } from "./fairness.js";

/** @import { Scene } from "../lib/timeline.js" */
/** @import { Shown, Snapshot, Table, View } from "./shapes.js" */
/** @typedef {{ kind: "stirred", table: Table }} Stirred */

/**
 * Stands in front of a scene. It notes the seed's hash, answers with this browser's random value,
 * and holds the game back until the board is rolled.
 * @param {Scene<View, Shown>} scene
 * @param {HTMLElement} log
 * @param {() => { room: string, send: (command: object, turn: number) => unknown }} connection
 * @returns {Scene<View, Shown | Stirred>}
 */
export function withStirring(scene, log, connection) {
  /** @type {Snapshot | null} */
  let heldBack = null;

  /** @param {Snapshot} snapshot */
  function draw(snapshot) {
    const { seal, turn, winner } = snapshot.view;
    const { room, send } = connection();
    const memory = memoryOf(room);
    // Only the first hash counts: a later one could have been chosen to suit our value.
    if (!memory.values.hash && !winner) memory.change({ hash: seal.hash });
    heldBack = seal.stirs_due ? snapshot : null;
    if (!heldBack) {
      scene.draw(snapshot);
      const hash = make("code", {}, grouped(seal.hash));
      log.append(make("p", { class: "mf-entry" }, "The dice were sealed with the hash ", hash));
    } else if (snapshot.yours.includes(seal.stirs.length)) {
      if (!memory.values.stir)
        memory.change({ stir: toHex(crypto.getRandomValues(new Uint8Array(16))) });
      send({ kind: "stir", value: memory.values.stir }, turn);
    }
  }

  return {
    draw,

    animate(event, waiting) {
      if (!heldBack) return event.kind === "stirred" ? undefined : scene.animate(event, waiting);
      const told = event.kind === "stirred" ? [] : [event];
      heldBack = { ...heldBack, view: { ...event.table, log: [...heldBack.view.log, ...told] } };
    },

    rest() {
      if (heldBack) draw(heldBack);
      else scene.rest?.();
    },
  };
}
