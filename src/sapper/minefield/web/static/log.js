import { make } from "/static/lib/dom.js";

/** @import { Told } from "./shapes.js" */
/** @import { Words } from "./words.js" */

/** @param {Told} event */
function isNotable(event) {
  if (event.kind === "moved") return event.sent_to !== null || event.target === "off";
  return event.kind === "won" || (event.kind === "detonated" && event.squares.length > 0);
}

/**
 * Adds an event to the Event Log, where the newest comes first.
 * @param {HTMLElement} log
 * @param {Told} event
 * @param {Words} words
 */
export function record(log, event, words) {
  const sentence = words.tell(event);
  if (!sentence) return;
  const entry = make("p", { class: "mf-entry" }, sentence);
  if ("side" in event) entry.dataset.side = event.side;
  entry.toggleAttribute("data-notable", isNotable(event));
  log.prepend(entry);
}
