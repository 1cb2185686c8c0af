// The page that replays and reviews a game of Minesweeper.

import { get, post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { isSecondPress } from "/static/lib/presses.js";
import { createPlayback } from "/static/replay/playback.js";
import { loadReplay, roomApi } from "/static/replay/replay_data.js";
import { showLesson } from "./lesson_link.js";
import { createOverlay } from "./overlay.js";
import { createPointerOverlay } from "./pointer_overlay.js";
import { followMeasures } from "./replay_measures.js";
import { createScene } from "./scene.js";
import { settings } from "./settings.js";
import { rankingVerdict } from "./stats.js";
import { watchTryAgain } from "./try_again.js";
import {
  detail,
  drawTime,
  headline,
  JUDGED,
  longestWaits,
  patternRows,
  seconds,
  tallyRows,
} from "./verdicts.js";
import { withRuns } from "./view.js";

/** @import { Chances, Patch, Review, ReviewedClick, View } from "./messages.js" */
/** @typedef {import("/static/replay/replay_data.js").ReplayData<View, Patch>} ReplayData */

/** How long before the first click the replay begins. */
const LEAD_MS = 1000;
/** How long the review is awaited before the page says why. */
const SLOW_REVIEW_MS = 2000;
const SLOW_REVIEW = tr(
  "The review is on its way. The first one after an install waits up to a minute for the solver to be compiled.",
);

/** @param {string} selector */
const part = (selector) => find(selector, HTMLElement);
const [status, note] = [part("#status"), part("#note")];
const chancesSwitch = find("#chances", HTMLInputElement);
let [now, shownStep] = [0, 0];
part("main").dataset.theme = settings.values.theme;
part("#face").inert = true;
const scene = createScene(part(".stage"), () => now);
const overlay = createOverlay(scene.board);

/** @type {(replay: ReplayData, step: number) => View} */
function viewAt({ view, steps }, step) {
  const patches = steps.slice(0, step + 1).flatMap(({ events }) => events);
  const runs = patches.flatMap((patch) => patch.runs);
  return { ...view, ...patches.at(-1), rows: withRuns(view.rows, runs) };
}

/** @param {unknown} error */
function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  setText(note, error.message);
}

let asking = false;

/** One request at a time, so that a fast replay cannot pile work up on the server. */
async function showChances() {
  const wanted = () =>
    chancesSwitch.checked && ["playing", "ready"].includes(scene.game?.status ?? "");
  overlay.showChances(null);
  if (asking || !wanted()) return;
  const step = shownStep;
  asking = true;
  /** @type {Chances | void} */
  const analysis = await post(`${roomApi}/review/chances`, { step }).catch(showRefusal);
  asking = false;
  if (step !== shownStep) return showChances();
  if (!analysis || !wanted()) return;
  overlay.showChances(analysis);
  if (analysis.note) setText(note, analysis.note);
}

/** @param {ReplayData} replay */
async function present(replay) {
  const last = replay.steps.length - 1;
  const times = replay.steps.map(({ at_ms }) => at_ms);
  times[0] = (times[1] ?? times[0] ?? 0) - LEAD_MS;
  const { statistics } = viewAt(replay, last);
  scene.draw({ view: replay.view, yours: [] });
  const pointerOverlay = createPointerOverlay(scene.board, replay.path);
  const showMeasures = followMeasures(part(".replay-measures"), statistics);
  /** @type {Map<number, ReviewedClick>} */
  let clickAt = new Map();
  let moveCursor = (/** @type {number} */ _step) => {};

  function annotate() {
    const click = clickAt.get(shownStep);
    pointerOverlay.show(shownStep, click);
    moveCursor(shownStep);
    showMeasures(shownStep);
    overlay.highlight(click?.safe ? { safe: [click.safe] } : null);
    const fallback =
      shownStep === last
        ? trp("of a replay", "The end")
        : shownStep === 0
          ? trp("of a replay", "The start")
          : tr("No click");
    status.replaceChildren(...(click ? headline(click) : [fallback]));
    setText(
      note,
      click ? detail(click) : shownStep < last ? tr("Play, or step from click to click.") : "",
    );
    showLesson(part("#note-lesson"), click?.lesson);
    if (click) scene.viewport.panTo(click.square);
    showChances();
  }

  const playback = createPlayback(part(".playback"), times, {
    jump(step) {
      shownStep = step;
      scene.draw({ view: viewAt(replay, step), yours: [] });
      annotate();
    },
    advance(step) {
      shownStep = step;
      for (const patch of replay.steps[step]?.events ?? []) scene.animate(patch);
      annotate();
    },
    tick(ms) {
      now = ms;
      scene.onIdle();
      pointerOverlay.follow(ms);
    },
  });
  if (statistics) rankingVerdict(statistics).then((words) => setText(part("#ranking"), words));
  playback.go(0);

  const slow = setTimeout(setText, SLOW_REVIEW_MS, part("#review-wait"), SLOW_REVIEW);
  /** @type {Review | void} */
  const review = await get(`${roomApi}/review`).catch(showRefusal);
  clearTimeout(slow);
  setText(part("#review-wait"), "");
  if (!review) return;
  const { clicks, patterns } = review;

  /** @param {number} step On a phone the findings are below the board, out of sight of it. */
  function visit(step) {
    playback.go(step);
    scene.scroller.scrollIntoView({ block: "nearest" });
  }

  /** @param {ReviewedClick[]} among */
  const visitNext = (among) =>
    visit((among.find(({ step }) => step > shownStep) ?? among[0])?.step ?? 0);

  clickAt = new Map(clicks.map((click) => [click.step, click]));
  pointerOverlay.setClicks(clicks.filter(({ kind }) => JUDGED.includes(kind)));
  moveCursor = drawTime(part("#time"), clicks, playback.go);
  setText(part("#time-whole"), seconds(clicks.at(-1)?.clock_ms ?? 0));
  part("#tally").replaceChildren(...tallyRows(clicks, visitNext));
  part("#patterns").replaceChildren(...patternRows(patterns));
  part("#by-pattern").hidden = patterns.length === 0;
  part("#waits").replaceChildren(...longestWaits(clicks, visit));
  part("#findings").hidden = clicks.length === 0;
  annotate();
}

chancesSwitch.addEventListener("change", showChances);
part("#play-on").addEventListener("click", async () => {
  if (isSecondPress()) return; // It would make another game.
  const copy = await post(`${roomApi}/review/play-on`, { step: shownStep }).catch(showRefusal);
  if (copy) location.assign(copy.address);
});
watchTryAgain(
  () => roomApi,
  (refusal) => setText(note, refusal),
);
loadReplay(present);
