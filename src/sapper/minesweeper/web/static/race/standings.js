// A race's results as elements. They need standings.css, and take their size from the font's.
import { make } from "/static/lib/dom.js";
import { counted } from "/static/lib/words.js";

/** @import { Race, Racer, RoundEntry } from "./messages.js" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };
const PODIUM_PLACES = 3;
const MOST_ON_A_STEP = 4;

/** @param {number} place */
export const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;

/** @param {number} progress It rounds down, so that only a cleared board says 100%. */
export const percent = (progress) => `${Math.floor(progress * 100 + 1e-9)}%`;

/** @param {number} ms As in "1:07.25". */
export function raceTime(ms) {
  const hundredths = Math.floor(ms / 10);
  const seconds = ((hundredths % 6000) / 100).toFixed(2);
  return `${Math.floor(hundredths / 6000)}:${seconds.padStart(5, "0")}`;
}

/** @param {Pick<RoundEntry, "time_ms" | "progress">} entry The time, or else how far it got. */
export const timeOrProgress = ({ time_ms, progress }) =>
  time_ms === null ? percent(progress) : raceTime(time_ms);

/** @param {Race} race */
export const byStanding = (race) => [...race.racers].sort((a, b) => a.standing - b.standing);

/**
 * A finished round's entries by place, each with its racer. Those who were removed are left out.
 * @param {Race} race
 * @param {number} round From 1.
 */
export function roundEntries(race, round) {
  return (race.results[round - 1] ?? []).flatMap((entry) => {
    const racer = race.racers.find(({ seat }) => seat === entry.seat);
    return racer ? [{ ...entry, racer }] : [];
  });
}

/**
 * A name that shortens to fit, with a tag for a computer, the viewer or someone who has left.
 * @param {Racer} racer
 * @param {Pick<Race, "seat">} viewer
 */
export function racerName({ seat, name, computer, left }, viewer) {
  const made = make("span", { class: "racer-name" }, make("bdi", { title: name }, name));
  const kind = computer && computer !== "ghost" ? "computer" : null;
  const tag = seat === viewer.seat ? "you" : (kind ?? (left && "left"));
  if (tag) made.append(" ", make("small", {}, tag));
  return made;
}

/**
 * @param {Race} race
 * @param {string} caption
 * @param {string[]} headings Of the columns after the place and the name.
 * @param {{ racer: Racer, place: number, cells: string[] }[]} rows
 */
function table(race, caption, headings, rows) {
  const heads = ["Place", "Racer", ...headings].map((text) => make("th", { scope: "col" }, text));
  const body = rows.map(({ racer, place, cells }) =>
    make(
      "tr",
      racer.seat === race.seat ? { class: "own" } : {},
      make("td", {}, ordinal(place)),
      make("th", { scope: "row" }, racerName(racer, race)),
      ...cells.map((text) => make("td", {}, text)),
    ),
  );
  return make(
    "table",
    { class: "race-table" },
    make("caption", {}, caption),
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...body),
  );
}

/**
 * A finished round's places, times, mines and points.
 * @param {Race} race
 * @param {number} [round] From 1. The default is the last that has finished.
 */
export function roundTable(race, round = race.results.length) {
  const rows = roundEntries(race, round).map((entry) => ({
    ...entry,
    cells: [timeOrProgress(entry), String(entry.mines_hit), `+${entry.points}`],
  }));
  return table(race, `Round ${round}`, ["Time", "Mines", "Points"], rows);
}

/** @param {Race} race The places by points so far, with the total time that breaks a tie. */
export function standingsTable(race) {
  const rows = byStanding(race).map((racer) => ({
    racer,
    place: racer.standing,
    cells: [raceTime(racer.total_ms), String(racer.points)],
  }));
  return table(race, race.over ? "Final standings" : "Standings", ["Total time", "Points"], rows);
}

/** @param {Race} race The first three places. Racers who tie share a step. */
export function podium(race) {
  const steps = [];
  for (let place = 1; place <= PODIUM_PLACES; place++) {
    const racers = race.racers.filter(({ standing }) => standing === place);
    if (!racers[0]) continue;
    const named = racers.length > MOST_ON_A_STEP ? racers.slice(0, MOST_ON_A_STEP - 1) : racers;
    const names = make("div", {}, ...named.map((racer) => racerName(racer, race)));
    if (named !== racers)
      names.append(make("span", {}, `and ${racers.length - named.length} more`));
    const step = make(
      "p",
      {},
      make("strong", {}, racers.length > 1 ? `Joint ${ordinal(place)}` : ordinal(place)),
      " ",
      counted(racers[0].points, "point"),
    );
    steps.push(make("li", { "data-place": String(place) }, names, step));
  }
  return make("ol", { class: "podium", "aria-label": "Podium" }, ...steps);
}
