// A race's page. It has two screens, and draws whichever the latest message calls for.
import { find, setText } from "/static/lib/dom.js";
import { connectRace } from "../client.js";
import { gameToPlay, isRoundOn, racesAlone } from "../facts.js";
import { START_AT_ONCE } from "./arrival.js";
import { createRoom } from "./room.js";
import { createRound } from "./round.js";
import { heading, roomSentence } from "./words.js";

/** @import { Race } from "../messages.js" */

/** A finished board stays so long, to be seen and to catch the taps that were meant for it. */
const LINGER_MS = 1500;

const page = find("main", HTMLElement);
const [title, status] = [find("h1", HTMLElement), find("#status", HTMLElement)];
/** @type {Race | null} */
let race = null;
/** @type {number | null} When the finished board gives way to the room, by `performance.now()`. */
let lingersUntil = null;
let timer = 0;

const client = connectRace(page.dataset.race ?? "", onRace);
const room = createRoom(page, client);
const round = createRound(page, client.now, draw);

/** @param {Race} latest */
function onRace(latest) {
  const before = race;
  race = latest;
  if (!before) arrive(latest);
  // Only a change is followed, so that Back can return to these results.
  else if (latest.next_race && !before.next_race) followTo(latest.next_race, latest);
  draw();
}

/** @param {Race} first */
function arrive(first) {
  if (location.hash !== START_AT_ONCE) return;
  history.replaceState(null, "", location.pathname);
  if (first.is_host && first.round === 0) room.start();
}

/** @type {(next: string, finished: Race) => void} */
function followTo(next, finished) {
  if (finished.seat === null && !finished.is_host) return;
  location.assign(`/race/${next}${racesAlone(finished) ? START_AT_ONCE : ""}`);
}

/** @param {Race} race */
function wantsBoard(race) {
  if (gameToPlay(race)) {
    lingersUntil = null;
    return true;
  }
  if (round.element.hidden || race.seat === null) return false;
  lingersUntil ??= performance.now() + LINGER_MS;
  return performance.now() < lingersUntil;
}

/** @param {boolean} onBoard */
function showScreen(onBoard) {
  room.element.toggleAttribute("hidden", onBoard);
  if (onBoard !== round.element.hidden) return;
  for (const dialog of page.querySelectorAll("dialog")) dialog.close();
  round.element.hidden = !onBoard;
  page.dataset.screen = onBoard ? "round" : "room";
  document.body.classList.toggle("playing", onBoard);
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function draw() {
  if (!race) return;
  const onBoard = wantsBoard(race);
  showScreen(onBoard);
  (onBoard ? round : room).show(race);
  setText(title, heading(race));
  setText(status, onBoard ? round.sentence(race) : roomSentence(race));
  clearTimeout(timer);
  if (onBoard || isRoundOn(race)) timer = setTimeout(draw, untilNextDraw(race));
}

/** @param {Race} race The clocks change at whole seconds from the round's start. */
function untilNextDraw({ starts_ms }) {
  const lingering = (lingersUntil ?? 0) - performance.now();
  if (lingering > 0) return lingering;
  const intoSecond = (((client.now() - (starts_ms ?? 0)) % 1000) + 1000) % 1000;
  return 1000 - intoSecond;
}
