// The projector's two lists of every racer: who has joined, and how far each has got.
import { make, setText } from "/static/lib/dom.js";
import { trp } from "/static/lib/i18n.js";
import { entrants } from "./facts.js";
import { ordinal, percent, racerName, timeOrProgress } from "./standings.js";

/** @import { Race, Racer } from "./messages.js" */

/** The most racers that one column, and then two, can hold. Any more take three. */
const COLUMN_LIMITS = [10, 26];

/** @type {(list: HTMLElement, items: HTMLElement[]) => void} The style sheet sizes them to fit. */
function fillGrid(list, items) {
  const columns = 1 + COLUMN_LIMITS.filter((limit) => items.length > limit).length;
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.max(1, Math.ceil(items.length / columns))));
  list.replaceChildren(...items);
}

/** @type {(list: HTMLElement, race: Race) => void} */
export function showJoined(list, race) {
  const items = race.racers.map((racer) => make("li", {}, racerName(racer, race)));
  fillGrid(list, items);
}

/** @param {Racer} racer */
function describe(racer) {
  const progress = percent(racer.progress);
  if (racer.status === "frozen")
    return trp("a racer who hit a mine", "Frozen · {progress}", { progress });
  if (racer.status === "out")
    return trp("a racer who did not finish", "Out · {progress}", { progress });
  return timeOrProgress(racer);
}

/** @type {(racer: Racer, race: Race) => { item: HTMLElement, show: (racer: Racer) => void }} */
function createLane(racer, race) {
  const place = make("span", { class: "lane-place" });
  const figure = make("span", { class: "lane-figure" });
  const track = make("div", { class: "lane-track" }, racerName(racer, race), " ", figure);
  const item = make("li", {}, place, " ", track);
  return {
    item,
    show(latest) {
      // Before their first square, racers are all level, and a place would say nothing.
      const ranked = latest.progress > 0 ? latest.place : null;
      item.dataset.status = latest.status;
      item.dataset.place = String(ranked ?? "");
      item.style.setProperty("--progress", String(latest.progress));
      setText(place, ranked ? ordinal(ranked) : "");
      setText(figure, describe(latest));
    },
  };
}

/**
 * A progress bar for each racer. Each keeps its lane, so that it can be found again at a glance.
 * @param {HTMLElement} list
 */
export function createLanes(list) {
  /** @type {ReturnType<typeof createLane>[]} */
  let lanes = [];
  let shownRoster = "";

  return {
    /** @param {Race} race */
    show(race) {
      const racers = entrants(race);
      const roster = JSON.stringify([race.round, racers.map(({ seat, name }) => [seat, name])]);
      if (roster !== shownRoster) {
        shownRoster = roster;
        lanes = racers.map((racer) => createLane(racer, race));
        const items = lanes.map(({ item }) => item);
        fillGrid(list, items);
      }
      for (const [at, racer] of racers.entries()) lanes[at]?.show(racer);
    },
  };
}
