import { make, setText } from "/static/lib/dom.js";
import { trp } from "/static/lib/i18n.js";
import { entrants } from "../facts.js";
import { ordinal, racerName, timeOrProgress } from "../standings.js";

/** @import { Race, Racer } from "../messages.js" */

/** @type {Partial<Record<Racer["status"], string>>} */
const NOTES = {
  frozen: trp("a racer who hit a mine", "frozen"),
  out: trp("a racer who did not finish", "out"),
};

/**
 * Everyone's progress in the round, by place. Rows are kept, so that their bars can glide.
 * @param {HTMLElement} list
 * @returns {(race: Race) => void}
 */
export function createProgressList(list) {
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  let rows = new Map();

  return (race) => {
    const racers = entrants(race).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    const before = rows;
    rows = new Map();
    for (const [at, racer] of racers.entries()) {
      const key = JSON.stringify([racer.seat, racer.name, race.seat]);
      const row = before.get(key) ?? createRow(racer, race);
      rows.set(key, row);
      row.show(racer);
      const there = list.children[at] ?? null;
      if (there !== row.element) list.insertBefore(row.element, there);
    }
    while (list.children.length > racers.length) list.lastElementChild?.remove();
  };
}

/**
 * @param {Racer} racer
 * @param {Race} race
 */
function createRow(racer, race) {
  const [place, figure] = [make("span", { class: "place" }), make("span", { class: "figure" })];
  const element = make("li", {}, place, " ", racerName(racer, race), " ", figure);
  element.classList.toggle("own", racer.seat === race.seat);
  element.classList.toggle("computer", racer.computer !== null);
  element.dataset.initial = [...racer.name][0] ?? "";

  /** @param {Racer} latest */
  function show(latest) {
    const note = NOTES[latest.status];
    setText(place, latest.place ? ordinal(latest.place) : "");
    setText(figure, note ? `${note}, ${timeOrProgress(latest)}` : timeOrProgress(latest));
    element.dataset.racer = latest.status;
    element.style.setProperty("--progress", String(latest.progress));
  }

  return { element, show };
}
