// The page that replays a round's games side by side. Its address holds the round and the racers.
import { get, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";
import { createPlayback } from "/static/replay/playback.js";
import { settings } from "../settings.js";
import { createReplayBoard, fitBoards } from "./replay_board.js";
import { ordinal, racerName, raceTime, roundEntries, timeOrProgress } from "./standings.js";

/** @import { Race } from "./messages.js" */
/** @import { Entry } from "./replay_board.js" */

const BOARDS_AT_FIRST = 4;
const MOST_BOARDS = 12;

/** @param {string} selector */
const part = (selector) => find(selector, HTMLElement);
const [main, status] = [part("main"), part("#status")];
const query = new URLSearchParams(location.search);

/** @type {(entries: Entry[], ownSeat: number | null) => Entry[]} By default, the leaders and you. */
function chooseEntries(entries, ownSeat) {
  const asked = entries.filter(({ seat }) => query.getAll("seat").includes(String(seat)));
  if (asked.length > 0) return asked.slice(0, MOST_BOARDS);
  const own = entries.slice(BOARDS_AT_FIRST).filter(({ seat }) => seat === ownSeat);
  return [...entries.slice(0, BOARDS_AT_FIRST - own.length), ...own];
}

/** @type {(race: Race, round: number) => void} */
function offerRounds(race, round) {
  const select = find("#round", HTMLSelectElement);
  select.append(
    ...race.results.map(
      (_, at) => new Option(tr("Round {round}", { round: at + 1 }), String(at + 1)),
    ),
  );
  select.hidden = race.results.length === 0 || (race.rounds === 1 && round === 1);
  // Back restores the page with the round that was chosen on leaving it.
  const reset = () => (select.value = String(round));
  reset();
  addEventListener("pageshow", reset);
  select.addEventListener("change", () => {
    query.set("round", select.value);
    location.search = query.toString();
  });
}

/** @type {(race: Race, round: number, entries: Entry[], chosen: Entry[]) => void} */
function offerRacers(race, round, entries, chosen) {
  const boxes = entries.map((entry) => {
    const box = make("input", { type: "checkbox", name: "seat", value: String(entry.seat) });
    box.defaultChecked = chosen.includes(entry);
    const [place, name] = [make("span", {}, ordinal(entry.place)), racerName(entry.racer, race)];
    part("#choices").append(make("label", {}, box, place, " ", name, " ", timeOrProgress(entry)));
    return box;
  });

  function count() {
    const ticked = boxes.filter(({ checked }) => checked).length;
    for (const box of boxes) box.disabled = !box.checked && ticked >= MOST_BOARDS;
    find("#choosing [type=submit]", HTMLButtonElement).disabled = ticked === 0;
    setText(
      part("#chosen"),
      trn("{count} chosen, of at most {most}", "{count} chosen, of at most {most}", ticked, {
        most: MOST_BOARDS,
      }),
    );
  }

  find("[name=round]", HTMLInputElement).value = String(round);
  part("#choices").addEventListener("change", count);
  part("#choose").hidden = false;
  count();
}

/** @param {ReturnType<typeof createReplayBoard>[]} boards Each move of any of them is a step. */
function playTogether(boards) {
  const times = [...new Set(boards.flatMap((board) => board.times()))].sort((a, b) => a - b);

  /** @param {number} ms */
  function showTime(ms) {
    setText(part("#clock"), raceTime(ms));
    for (const board of boards) board.show(ms);
  }

  // Every jump and every frame ends in a tick, so the clock alone drives the boards.
  createPlayback(part(".playback"), times, { jump() {}, advance() {}, tick: showTime }).go(0);
  part("main > footer").hidden = false;
}

/** @param {Race} race */
async function present(race) {
  const round = Number(query.get("round") ?? race.results.length);
  const entries = roundEntries(race, round);
  offerRounds(race, round);
  if (race.results.length === 0) return tr("No round of this race has finished yet.");
  if (!race.results[round - 1]) return tr("This race has no finished round with that number.");
  if (entries.length === 0) return tr("Nobody who played this round is still in the race.");
  const chosen = chooseEntries(entries, race.seat);
  offerRacers(race, round, entries, chosen);
  const boards = chosen.map((entry) => createReplayBoard(entry, race));
  part("#boards").append(...boards.map(({ element }) => element));
  // One at a time: each takes a worker, and a class at one address shares a limit on those.
  for (const board of boards) await board.load();
  const loaded = boards.filter((board) => board.shape.width > 0);
  if (!loaded[0]) return tr("None of these games can be replayed.");
  playTogether(loaded);
  fitBoards(part("#boards"), loaded[0].shape);
  return "";
}

main.dataset.theme = settings.values.theme;
try {
  setText(status, await present(await get(`/api/races/${main.dataset.race}`)));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  setText(status, error.message);
}
main.removeAttribute("aria-busy");
