import { find, make } from "./dom.js";

const MAX_SENTENCES = 60;

/**
 * Tells a screen reader. Each sentence is appended, since rewriting one line quickly would lose some.
 * @param {string} sentence
 */
export function announce(sentence) {
  if (!sentence) return;
  const region = find("#announcements", HTMLElement);
  region.append(make("p", {}, sentence));
  if (region.childElementCount > MAX_SENTENCES) region.firstElementChild?.remove();
}
