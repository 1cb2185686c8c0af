import { make } from "/static/lib/dom.js";

/** @import { LogEntry } from "./messages.js" */
/** @import { Words } from "./words.js" */

/** @param {LogEntry} event */
function isNotable(event) {
  if (event.kind === "moved") return event.sent_to !== null || event.target === "off";
  return event.kind === "won" || (event.kind === "detonated" && event.squares.length > 0);
}

/**
 * Adds an event to the Event Log, where the newest comes first.
 * @param {HTMLElement} log
 * @param {LogEntry} event
 * @param {Words} words
 */
export function addLogEntry(log, event, words) {
  const sentence = words.describeEvent(event);
  if (!sentence) return;
  const entry = make("p", { class: "mf-entry" }, sentence);
  if ("side" in event) entry.dataset.side = event.side;
  entry.toggleAttribute("data-notable", isNotable(event));
  log.prepend(entry);
}
