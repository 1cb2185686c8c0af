import { find, make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { toHex } from "/static/lib/sha256.js";
import { spacedHex, storedExchange } from "./fairness.js";

/** @import { Scene, Snapshot } from "/static/lib/event_queue.js" */
/** @import { View } from "./messages.js" */
/** @import { Shown } from "./places.js" */

/**
 * Wraps a scene. It stores the hash of the server's seed, answers with this browser's random value
 * (a "stir" in the protocol), and draws nothing until every value is in and the board is rolled.
 * @param {Scene<View, Shown>} scene
 * @param {HTMLElement} page
 * @param {import("/static/lib/room_client.js").RoomClient} client
 */
export function withSeedExchange(scene, page, client) {
  const log = find("#log", HTMLElement, page);
  /** @type {Snapshot<View> | null} */
  let heldBack = null;

  /** @param {View} view */
  function logSeal({ seal, inherited, tutorial }) {
    if (tutorial)
      return log.append(
        make("p", { class: "mf-entry" }, tr("This game’s dice are set in advance.")),
      );
    const sentence = inherited
      ? tr("The new dice were sealed when this game was played on.")
      : tr("The dice were sealed before the first roll.");
    const hash = make("code", {}, spacedHex(seal.hash));
    const summary = make("summary", {}, sentence);
    log.append(make("details", { class: "mf-entry" }, summary, tr("Their hash:"), " ", hash));
  }

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const { seal, turn, winner } = snapshot.view;
    const stored = storedExchange(client.room);
    // Only the first hash counts: a later one could have been chosen to suit our value.
    if (!stored.values.hash && !winner) stored.change({ hash: seal.hash });
    heldBack = seal.stirs_due ? snapshot : null;
    if (!heldBack) {
      scene.draw(snapshot);
      logSeal(snapshot.view);
      return;
    }
    const match = client.matchState?.match;
    // On one screen the exchange takes a moment, so the old board stays until it is done.
    if (match?.friends || match?.result) page.toggleAttribute("data-no-board", true);
    const ours = snapshot.yours.includes(seal.stirs.length);
    if (!ours || match?.result || (match?.open_seat ?? null) !== null) return;
    if (!stored.values.stir) {
      stored.change({
        stir: toHex(crypto.getRandomValues(new Uint8Array(16))),
        earlier: seal.stirs.join(),
        total: seal.stirs.length + seal.stirs_due,
      });
    }
    client.send({ kind: "stir", value: stored.values.stir }, turn);
  }

  return {
    draw,

    /** @param {Shown} event */
    animate(event) {
      if (!heldBack) return event.kind === "stirred" ? undefined : scene.animate(event);
      const added = event.kind === "stirred" ? [] : [event];
      heldBack = {
        ...heldBack,
        view: { ...heldBack.view, ...event.table, log: [...heldBack.view.log, ...added] },
      };
    },

    onIdle() {
      if (heldBack) draw(heldBack);
      else scene.onIdle?.();
    },

    notReady() {
      if (!heldBack) return "";
      return client.matchState?.match.friends
        ? tr("The board is rolled once both players are here…")
        : tr("Rolling the board…");
    },
  };
}
