import { get, post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { trn } from "/static/lib/i18n.js";
import { createExerciseBoard } from "./exercise_board.js";
import { createRunClock } from "./run_clock.js";
import { showSummary } from "./run_summary.js";

/** @import { RunStatus, RunVerdict, RunView, Verdict } from "./drill_messages.js" */
/** @import { Click } from "./messages.js" */

const API = "/api/learn/run";
/** The least wait before a new drill appears, so that a double tap cannot land on it. */
const DOUBLE_TAP_MS = 400;

const main = find("main", HTMLElement);
const next = find("#next", HTMLElement);
const { penalty } = find(".run-summary", HTMLElement).dataset;
const exercise = createExerciseBoard({ judge, onVerdict });
const clock = createRunClock(() => load(get(API)));

/** The drill on show, as a click names it to the server. */
let shown = { run: "", number: 0 };
let latestLoad = 0;

/**
 * Shows the run as the server has it. Of several requests, only the latest is shown.
 * @param {Promise<RunView>} request
 * @param {number} [afterMs] Not sooner than this.
 */
async function load(request, afterMs = 0) {
  const turn = ++latestLoad;
  try {
    const pause = new Promise((resolve) => setTimeout(resolve, afterMs));
    const view = await request;
    if (turn === latestLoad && view.run && view.drill) showStatus(view.run);
    await pause;
    if (turn === latestLoad) show(view);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#headline", HTMLElement), error.message);
    exercise.say(error.message);
    next.hidden = false;
  }
}

/** @param {RunView} view */
function show({ best, run, drill }) {
  const moveFocus = document.activeElement?.matches("#start, #next");
  const wasRunning = main.hasAttribute("data-running");
  main.toggleAttribute("data-running", drill !== null);
  next.hidden = true;
  if (run && drill) {
    shown = { run: run.id, number: run.number };
    exercise.show(drill.position, drill.task);
    exercise.chooseTool(drill.tool);
    if (moveFocus) exercise.board.cell(exercise.board.cursor).focus();
  } else {
    clock.stop();
    exercise.stop();
    showSummary(best, run);
    if (wasRunning) find("#headline", HTMLElement).focus();
  }
}

/** @param {RunStatus} run */
function showStatus(run) {
  setText(find("#score", HTMLElement), String(run.score));
  clock.set(run.left_ms);
}

/** @type {(clicks: Click[]) => Promise<Verdict>} */
async function judge(clicks) {
  try {
    /** @type {RunVerdict} */
    const { verdict, run } = await post(`${API}/click`, { ...shown, click: clicks.at(-1) });
    if (main.hasAttribute("data-running")) showStatus(run);
    return verdict;
  } catch (error) {
    // Another tab has moved on, or the time is up.
    if (error instanceof Refusal && error.code?.endsWith("_over")) load(get(API));
    throw error;
  }
}

/** @param {Verdict} verdict */
function onVerdict({ outcome, words }) {
  if (outcome === "done") load(get(API), DOUBLE_TAP_MS);
  if (outcome !== "wrong") return;
  const cost = trn("You lose {count} second.", "You lose {count} seconds.", Number(penalty));
  exercise.say(`${words} ${cost}`, outcome);
  exercise.stop();
  next.hidden = false;
  next.focus();
}

find("#start", HTMLElement).addEventListener("click", () =>
  load(post(`${API}/start`), DOUBLE_TAP_MS),
);
find("#end", HTMLElement).addEventListener("click", () => {
  load(post(`${API}/end`, { run: shown.run }));
});
next.addEventListener("click", () => load(get(API)));
// A hidden tab's timers may have stood still, and another tab may have played on.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) load(get(API));
});
load(get(API));
