import { make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** @import { LogEntry, View } from "./messages.js" */
/** @import { Words } from "./words.js" */

/** How many entries a replay or a review draws at each step. */
export const LOG_SHOWN = 30;

/** @param {LogEntry} event */
function isNotable(event) {
  if (event.kind === "moved") return event.sent_to !== null || event.target === "off";
  return event.kind === "won" || (event.kind === "detonated" && event.squares.length > 0);
}

/** @type {(log: HTMLElement, text: string) => void} */
function addDivider(log, text) {
  log.prepend(make("p", { class: "mf-divider" }, text));
}

/**
 * Adds an event to the Event Log, where the newest comes first.
 * @param {HTMLElement} log
 * @param {LogEntry} event
 * @param {Words} words
 * @param {number} round The round after the event.
 */
export function addLogEntry(log, event, words, round) {
  if (event.kind === "laid" || event.kind === "refilled")
    addDivider(log, tr("Round {round} begins", { round }));
  const sentence = words.describeEvent(event);
  if (!sentence) return;
  const entry = make("p", { class: "mf-entry" }, sentence);
  if ("side" in event) entry.dataset.side = event.side;
  entry.toggleAttribute("data-notable", isNotable(event));
  log.prepend(entry);
}

/** @type {(log: HTMLElement, view: View, words: Words) => void} */
export function drawLog(log, view, words) {
  log.replaceChildren();
  // Counted back from the table, because a replay keeps only the end of the log.
  let round = view.round - view.log.filter(({ kind }) => kind === "refilled").length;
  for (const event of view.log) {
    if (event.kind === "refilled") round++;
    addLogEntry(log, event, words, round);
    if ("last_inherited" in event) addDivider(log, tr("Played on from the earlier game below"));
  }
}
