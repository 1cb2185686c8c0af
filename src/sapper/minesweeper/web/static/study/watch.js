import { watchKeys, watchShortcuts } from "/static/board/keys.js";
import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { createSettings } from "/static/lib/settings.js";
import { createAnalysisBoard } from "./analysis_board.js";
import { setDraft } from "./draft.js";
import { slidesOf } from "./slides.js";
import { createSolverStatus } from "./solver_status.js";

/** @import { Demonstration } from "../messages.js" */
/** @import { Slide } from "./slides.js" */

/** @type {Record<string, { move: number, guess: number }>} Milliseconds on show. */
const SLIDE_MS = {
  slow: { move: 900, guess: 4000 },
  normal: { move: 220, guess: 2200 },
  fast: { move: 30, guess: 700 },
};

/** @type {[string, string]} */
const ROUTINE_WORDS = [
  tr("Opening safe squares"),
  tr("Each is proved by the numbers on the board."),
];

const choices = createSettings("watch", { level: "intermediate", speed: "normal" });
const analysisBoard = createAnalysisBoard();
const solverStatus = createSolverStatus();
const run = find("#run", HTMLButtonElement);
const step = find("#step", HTMLButtonElement);
const guesses = find("#guesses", HTMLElement);

/** @type {Slide[]} The first is on show. */
let slides = [];
let [mines, timer, paused] = [0, 0, false];
let dealing = new AbortController();

async function deal() {
  dealing.abort();
  dealing = new AbortController();
  const { signal } = dealing;
  slides = [];
  schedule();
  solverStatus.wait();
  try {
    const { level } = choices.values;
    /** @type {Demonstration} */
    const game = await post("/api/minesweeper/demonstration", { level }, signal);
    if (signal.aborted) return;
    [slides, mines] = [slidesOf(game), game.size.mines];
    guesses.replaceChildren();
    show();
  } catch (error) {
    if (error instanceof Refusal) solverStatus.show(tr("No game was dealt"), error.message, true);
    else if (!signal.aborted) throw error;
  }
}

function show() {
  const [slide] = slides;
  if (!slide) return;
  analysisBoard.draw(slide.rows);
  if (slide.study) analysisBoard.showChances(slide.study);
  if (slide.square) {
    analysisBoard.highlight({ [slide.note ? "guess" : "safe"]: [slide.square] });
    analysisBoard.panTo(slide.square);
  }
  if (slide.note) guesses.append(make("li", {}, slide.note));
  // A screen reader could not keep up with every safe square.
  const routine = slide.routine && !paused;
  solverStatus.show(...(routine ? ROUTINE_WORDS : slide.words));
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const over = slides.length < 2;
  setText(
    run,
    paused ? trp("a button that resumes a playback", "Play") : trp("a verb on a button", "Pause"),
  );
  for (const button of [run, step]) button.setAttribute("aria-disabled", String(over));
  const pace = SLIDE_MS[choices.values.speed];
  if (!over && !paused) timer = setTimeout(advance, slides[0]?.routine ? pace?.move : pace?.guess);
}

function advance() {
  if (slides.length < 2) return;
  slides.shift();
  show();
}

function togglePause() {
  if (slides.length < 2) return;
  paused = !paused;
  schedule();
}

function stepOnce() {
  if (slides.length < 2) return;
  paused = true;
  advance();
}

function startAgain() {
  paused = false;
  deal();
}

choices.bind(find(".rail", HTMLElement));
choices.watch(schedule);
run.addEventListener("click", togglePause);
step.addEventListener("click", stepOnce);
find("#deal", HTMLElement).addEventListener("click", startAgain);
find("[name=level]", HTMLElement).addEventListener("change", startAgain);
find("#analyse", HTMLElement).addEventListener("click", () => {
  const rows = slides[0]?.rows.map((line) => line.replace(/[X*]/g, "H"));
  if (rows) setDraft(rows, mines);
});
watchKeys(analysisBoard.board, {});
watchShortcuts({ p: togglePause, s: stepOnce, F2: startAgain });
deal();
