// What the server sends for a replay. docs/programmers/protocol.md describes each key.

/** @typedef {[ms: number, x: number, y: number]} Sample */

/**
 * @template View, Event
 * @typedef {object} ReplayData
 * @property {View} view
 * @property {{ at_ms: number, events: Event[] }[]} steps
 * @property {import("../lib/event_queue.js").Seat[]} seats
 * @property {number[]} yours
 * @property {import("../match/shapes.js").MatchState["match"]["result"]} result
 * @property {number | null} open_seat
 * @property {Sample[]} path
 */

import { get, Refusal } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";

export const roomApi = `/api/games/${document.body.dataset.room}`;

/** @typedef {{ drop: number[], add: [index: number, item: unknown][] }} ListEdit */

/** @type {(list: unknown[], edit: ListEdit) => unknown[]} */
function edited(list, { drop, add }) {
  const items = [...list];
  for (const index of [...drop].reverse()) items.splice(index, 1);
  for (const [index, item] of add) items.splice(index, 0, item);
  return items;
}

/** @param {ReplayData<any, any>} replay Its events get back the tables that came as `changes`. */
function withTables(replay) {
  /** @type {Record<string, any>} */
  let table = {};
  for (const event of replay.steps.flatMap(({ events }) => events)) {
    if (!event.changes) continue;
    table = { ...table, ...event.changes.set };
    for (const [key, edit] of Object.entries(event.changes.edit ?? {}))
      table[key] = edited(table[key], edit);
    event.table = table;
    delete event.changes;
  }
  return replay;
}

/**
 * Fetches the page's replay and hands it on, or says why there is none.
 * @param {(replay: ReplayData<any, any>) => void} present
 */
export async function loadReplay(present) {
  try {
    present(withTables(await get(`${roomApi}/replay?changes=1`)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#status", HTMLElement), error.message);
  }
  find("main", HTMLElement).removeAttribute("aria-busy");
}
