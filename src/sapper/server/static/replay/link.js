import { find } from "../lib/dom.js";

/** @param {boolean} over Whether the game at the page's address is, and so has a replay. */
export function offerReplay(over) {
  const link = find("#replay", HTMLAnchorElement);
  link.toggleAttribute("hidden", !over);
  if (over) link.href = `${location.pathname}/replay`;
}
