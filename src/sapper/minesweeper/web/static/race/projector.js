// The page that shows a race to a room. It asks for no game, so it has no square to give away.
import { find, setText } from "/static/lib/dom.js";
import { tr, trn, trp } from "/static/lib/i18n.js";
import { connectRace } from "./client.js";
import { entrants } from "./facts.js";
import { createHostControls } from "./host_controls.js";
import { createDoor } from "./projector_door.js";
import { createLanes, showJoined } from "./projector_lanes.js";
import { createResults } from "./projector_results.js";
import { minutesAndSeconds, racerCount, roundEntries, roundOfRounds } from "./standings.js";

/** @import { Race, Racer } from "./messages.js" */

const TICK_MS = 100;

/** @param {string} selector */
const part = (selector) => find(selector, HTMLElement);
const id = part("main").dataset.race ?? "";
const client = connectRace(id, show);
const hostControls = createHostControls(client);
const door = createDoor(id);
const lanes = createLanes(part("#lanes"));
const results = createResults(part("#results"), part("#pager"));
/** @type {Race | null} */
let shown = null;

/** @param {Race} race The id of the section to show. */
function stageOf({ status, round }) {
  if (round === 0) return "gathering";
  return status === "countdown" || status === "running" ? status : "results";
}

/** @param {Racer} racer It is isolated, so that a right-to-left name cannot reorder its sentence. */
const inSentence = ({ name }) => `\u2068${name}\u2069`;

/** @param {Race} race */
const describeGathering = (race) => `${racerCount(race)} · ${part("main").dataset.terms}`;

/** @param {Race} race */
function describeRunning(race) {
  const playing = entrants(race);
  const cleared = playing.filter(({ status }) => status === "cleared");
  if (cleared.length === 0) return tr("The first to clear the board wins.");
  return tr("Cleared: {finishers} of {racers}", {
    finishers: cleared.length,
    racers: playing.length,
  });
}

/** @param {Race} race */
function describeResults(race) {
  const [winner, ...tied] = race.over
    ? race.racers.filter(({ standing }) => standing === 1)
    : roundEntries(race, race.results.length).flatMap((it) => (it.place === 1 ? [it.racer] : []));
  if (!winner) return race.over ? tr("The race is over.") : tr("The round is over.");
  if (tied.length > 0)
    return trn(
      "{count} racer has first place.",
      "{count} racers share first place.",
      tied.length + 1,
    );
  return race.over
    ? tr("{name} wins the race.", { name: inSentence(winner) })
    : tr("{name} wins the round.", { name: inSentence(winner) });
}

const DESCRIBE = {
  gathering: describeGathering,
  countdown: () => tr("Get ready. Everyone has the same board."),
  running: describeRunning,
  results: describeResults,
};

/** @param {Race} race */
function titleOf(race) {
  if (race.over) return tr("Final results");
  return race.round > 0 && race.rounds > 1 ? roundOfRounds(race) : tr("Minesweeper race");
}

/** @param {Race} race */
function showFooter(race) {
  part("#again").hidden = !race.can_start || !race.over || race.next_race !== null;
  part("#replay").hidden = stageOf(race) !== "results";
  part("#csv").hidden = !race.over;
  setText(
    part("#own-page"),
    race.seat === null || race.over ? tr("Race page") : tr("Open my board"),
  );
  const next = find("#next-race", HTMLAnchorElement);
  next.hidden = race.next_race === null;
  if (race.next_race === null) return;
  next.href = `/race/${race.next_race}/projector`;
  // Someone who comes back to see an old podium gets only the link.
  if (shown?.next_race === null) location.assign(next.href);
}

function showClocks() {
  /** @param {number | null} ms */
  const secondsUntil = (ms) => Math.max(0, Math.ceil(((ms ?? 0) - client.now()) / 1000));
  if (!shown) return;
  setText(
    part("#countdown p"),
    String(secondsUntil(shown.starts_ms) || trp("the end of a countdown", "Go!")),
  );
  setText(part("#time-left strong"), minutesAndSeconds(secondsUntil(shown.ends_ms)));
}

/** @param {Race} race */
function show(race) {
  const stage = stageOf(race);
  // The whole room reads this screen, so nobody on it is "you".
  const forRoom = { ...race, seat: null };
  for (const section of document.querySelectorAll(".projector-stage"))
    section.toggleAttribute("hidden", section.id !== stage);
  part("#time-left").hidden = stage !== "running";
  setText(part("#title"), titleOf(race));
  setText(part("#status"), DESCRIBE[stage](race));
  if (stage === "gathering") showJoined(part("#joined"), forRoom);
  if (stage === "running") lanes.show(forRoom);
  results.show(stage === "results" ? forRoom : null);
  door.show(race);
  hostControls.show(race);
  showFooter(race);
  shown = race;
  showClocks();
}

setInterval(showClocks, TICK_MS);

const again = find("#again", HTMLButtonElement);
again.addEventListener("click", async () => {
  again.disabled = true;
  setText(part("#again-error"), (await client.again()) ?? "");
  again.disabled = false;
});

const fullScreen = part("#full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
document.addEventListener("fullscreenchange", () =>
  fullScreen.setAttribute("aria-pressed", String(document.fullscreenElement !== null)),
);
