import { find, make } from "./dom.js";

const KEPT = 60;

/**
 * Tells a screen reader. Sentences queue up, where a line that is rewritten quickly would lose some.
 * @param {string} sentence
 */
export function announce(sentence) {
  if (!sentence) return;
  const region = find("#announcements", HTMLElement);
  region.append(make("p", {}, sentence));
  if (region.childElementCount > KEPT) region.firstElementChild?.remove();
}
