import { get, Refusal } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";

/** @import { Replay, ReplayFacts } from "../lib/messages.js" */
/** @typedef {Replay["path"][number]} Sample */

/**
 * A `Replay` with one game's types.
 * @template View, Event
 * @typedef {ReplayFacts & { view: View, steps: { at_ms: number, events: Event[] }[] }} ReplayData
 */

export const roomApi = `/api/games/${document.body.dataset.room}`;

/** @typedef {{ drop: number[], add: [index: number, item: unknown][] }} ListEdit */

/** @type {(list: unknown[], edit: ListEdit) => unknown[]} */
function edited(list, { drop, add }) {
  const items = [...list];
  for (const index of [...drop].reverse()) items.splice(index, 1);
  for (const [index, item] of add) items.splice(index, 0, item);
  return items;
}

/** @param {ReplayData<any, any>} replay Rebuilds each event's `table` from its `changes`. */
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
 * Fetches the page's replay for `present`, or says why there is none.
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
