// What the server sends for a replay. docs/protocol.md describes each key.

/** @typedef {[ms: number, x: number, y: number]} Sample */

/**
 * @template View, Event
 * @typedef {object} Reel
 * @property {View} view
 * @property {{ at_ms: number, events: Event[] }[]} steps
 * @property {import("../lib/timeline.js").Seat[]} seats
 * @property {number[]} yours
 * @property {import("../match/shapes.js").Standing["match"]["result"]} result
 * @property {Sample[]} path
 */

import { get, Refusal } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";

export const api = `/api/games/${document.body.dataset.room}`;

/**
 * Fetches the page's replay and hands it on, or says why there is none.
 * @param {(reel: Reel<any, any>) => void} present
 */
export async function loadReel(present) {
  try {
    present(await get(`${api}/replay`));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#status", HTMLElement), error.message);
  }
  find("main", HTMLElement).removeAttribute("aria-busy");
}
