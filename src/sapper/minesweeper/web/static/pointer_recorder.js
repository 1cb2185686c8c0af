import { find } from "/static/lib/dom.js";
import { isOver } from "./view.js";

/** @import { Sample } from "/static/replay/replay_data.js" */
/** @import { Scene } from "./scene.js" */

/** A request costs the server as much as three moves, so they are sent seldom. */
const [GAP_MS, SEND_MS] = [20, 15000];
/** Before the first click only so many samples are kept, to show the pointer's approach. */
const SAMPLES_BEFORE_START = 50;

/**
 * Records the pointer's path for the replay. It is posted in batches, not over the socket, and a
 * batch that is lost is not sent again.
 * @param {{ room: string, now: () => number }} client
 * @param {Scene} scene
 */
export function recordPath(client, scene) {
  /** @type {Sample[]} */
  let samples = [];
  /** The room whose game the samples belong to, once it has begun. */
  let room = "";

  function send() {
    if (!room || samples.length === 0) return;
    const request = { method: "POST", body: JSON.stringify({ samples }), keepalive: true };
    fetch(`/api/games/${room}/path`, request).catch(() => {});
    samples = [];
  }

  /** @param {PointerEvent} event */
  function record(event) {
    const { game, yours, board } = scene;
    if (!game || !yours || !event.isPrimary || isOver(game) || game.status === "paused") return;
    const ms = Math.round(client.now());
    if (event.type === "pointermove" && Math.abs(ms - (samples.at(-1)?.[0] ?? 0)) < GAP_MS) return;
    const [x, y] = board.pointOf(event);
    samples.push([ms, Math.round(100 * x) / 100, Math.round(100 * y) / 100]);
    if (!room && samples.length > SAMPLES_BEFORE_START) samples.shift();
  }

  scene.watch(() => {
    const { game, yours } = scene;
    if (!game || !yours) return;
    if (game.status !== "ready") room = client.room;
    if (game.status !== "playing") send();
    if (game.status === "ready") room = "";
  });

  for (const type of /** @type {const} */ (["pointermove", "pointerdown"]))
    find(".board-frame", HTMLElement).addEventListener(type, record, {
      passive: true,
      capture: true,
    });
  addEventListener("pagehide", send);
  setInterval(send, SEND_MS);
}
