// Keeps the lobby's list of open games up to date. While the list is on the screen, no entry ever
// changes its place, because a finger may be on its way to it.
import { find } from "../lib/dom.js";

const REFRESH_MS = 4000;

const section = find("#open-games", HTMLElement);
const list = find("ul", HTMLUListElement, section);

/** @param {Element} entry */
const addressOf = (entry) => entry.getAttribute("data-address");

/** @returns {Promise<Element[] | null>} Null if the server did not give the list. */
async function fetchEntries() {
  try {
    const answer = await fetch("/open-games", { signal: AbortSignal.timeout(2 * REFRESH_MS) });
    if (!answer.ok) return null;
    const fetched = new DOMParser().parseFromString(await answer.text(), "text/html");
    return [...fetched.querySelectorAll("li")];
  } catch {
    return null;
  }
}

/**
 * An entry that has gone leaves a gap. Only a later refresh fills it, so that a tap that was meant
 * for the old entry cannot open a new one.
 * @param {Element[]} entries
 */
function updateInPlace(entries) {
  const gaps = [...list.children].filter((place) => !addressOf(place));
  const unplaced = new Map(entries.map((entry) => [addressOf(entry), entry]));
  for (const place of list.querySelectorAll("[data-address]")) {
    const entry = unplaced.get(addressOf(place));
    unplaced.delete(addressOf(place));
    if (entry) updateText(place, entry);
    else leaveGap(place);
  }
  for (const entry of unplaced.values()) {
    const gap = gaps.shift();
    if (gap) gap.replaceWith(entry);
    else list.append(entry);
  }
}

/**
 * The link itself stays, and so keeps the focus.
 * @type {(place: Element, entry: Element) => void}
 */
function updateText(place, entry) {
  if (place.isEqualNode(entry)) return;
  place.toggleAttribute("data-yours", entry.hasAttribute("data-yours"));
  find("a", HTMLElement, place).replaceChildren(...find("a", HTMLElement, entry).childNodes);
}

/** @param {Element} place */
function leaveGap(place) {
  if (place.contains(document.activeElement)) section.focus({ preventScroll: true });
  place.removeAttribute("data-address");
  place.classList.add("invisible");
}

/** @param {Element[]} entries */
function show(entries) {
  const isInUse = list.getBoundingClientRect().top < innerHeight || list.matches(":focus-within");
  if (isInUse) updateInPlace(entries);
  else list.replaceChildren(...entries);
  const allYours = entries.every((entry) => entry.hasAttribute("data-yours"));
  find("#open-games-link", HTMLElement).classList.toggle("invisible", allYours);
  find("#no-open-games", HTMLElement).classList.toggle("invisible", entries.length > 0);
}

let isFetching = false;

async function refresh() {
  if (document.hidden || isFetching) return;
  isFetching = true;
  const entries = await fetchEntries();
  isFetching = false;
  if (entries) show(entries);
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
