// A race's results as elements. They need standings.css, and take their size from the font's.
import { make } from "/static/lib/dom.js";
import { percent as asPercent, decimal, LANGUAGE, tr, trn, trp } from "/static/lib/i18n.js";

/** @import { Race, Racer, RoundEntry } from "./messages.js" */

const ORDINALS = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
const PODIUM_PLACES = 3;
const MOST_ON_A_STEP = 4;

/** @param {number} place A language with one kind of ordinal uses only the last message. */
export function ordinal(place) {
  const form = ORDINALS.select(place);
  if (form === "one") return trp("a place in a ranking", "{place}st", { place });
  if (form === "two") return trp("a place in a ranking", "{place}nd", { place });
  if (form === "few") return trp("a place in a ranking", "{place}rd", { place });
  return trp("a place in a ranking", "{place}th", { place });
}

/** @param {Race} race */
export const racerCount = ({ racers }) => trn("{count} racer", "{count} racers", racers.length);

/** @param {Race} race */
export const roundOfRounds = ({ round, rounds }) =>
  tr("Round {round} of {rounds}", { round, rounds });

/** @param {number} progress It rounds down, so that only a cleared board says 100%. */
export const percent = (progress) => asPercent(Math.floor(progress * 100 + 1e-9) / 100);

/** @param {number} seconds As in "1:07". */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} ms As in "1:07.25". */
export function raceTime(ms) {
  const hundredths = Math.floor(ms / 10);
  const seconds = decimal((hundredths % 6000) / 100, 2);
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
  const kind = computer && computer !== "ghost" ? trp("a tag after a name", "computer") : null;
  const gone = left && trp("a tag after the name of someone who has gone", "left");
  const tag = seat === viewer.seat ? trp("a tag after a name", "you") : (kind ?? gone);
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
  const heads = [
    make("th", { scope: "col", "aria-label": trp("in a ranking", "Place") }, "#"),
    ...[tr("Racer"), ...headings].map((text) => make("th", { scope: "col" }, text)),
  ];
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
  const headings = [
    trp("how long a game took", "Time"),
    trp("how many a racer hit", "Mines"),
    tr("Points"),
  ];
  return table(race, tr("Round {round}", { round }), headings, rows);
}

/** @param {Race} race The places by points so far, with the total time that breaks a tie. */
export function standingsTable(race) {
  const rows = byStanding(race).map((racer) => ({
    racer,
    place: racer.standing,
    cells: [raceTime(racer.total_ms), String(racer.points)],
  }));
  return table(
    race,
    race.over ? tr("Final standings") : tr("Standings"),
    [tr("Total time"), tr("Points")],
    rows,
  );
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
      names.append(
        make(
          "span",
          {},
          trp("after some racers’ names", "and {others} more", {
            others: racers.length - named.length,
          }),
        ),
      );
    const step = make(
      "p",
      {},
      make(
        "strong",
        {},
        racers.length > 1
          ? trp("a shared place", "Joint {ordinal}", { ordinal: ordinal(place) })
          : ordinal(place),
      ),
      " ",
      trn("{count} point", "{count} points", racers[0].points),
    );
    steps.push(make("li", { "data-place": String(place) }, names, step));
  }
  return make("ol", { class: "podium", "aria-label": tr("Podium") }, ...steps);
}
