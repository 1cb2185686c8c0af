import { watchKeys, watchShortcuts } from "/static/board/keys.js";
import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { createSettings } from "/static/lib/settings.js";
import { createEasel } from "./analysis_board.js";
import { setDraft } from "./draft.js";
import { createFinding } from "./finding.js";
import { scenesOf } from "./scenes.js";

/** @type {Record<string, { move: number, guess: number }>} Milliseconds on show. */
const PACE = {
  slow: { move: 900, guess: 4000 },
  normal: { move: 220, guess: 2200 },
  fast: { move: 30, guess: 700 },
};

/** @type {[string, string]} */
const ROUTINE = ["Opening safe squares", "Each is proved by the numbers on the board."];

const choices = createSettings("watch", { level: "intermediate", speed: "normal" });
const easel = createEasel();
const finding = createFinding();
const run = find("#run", HTMLButtonElement);
const step = find("#step", HTMLButtonElement);
const guesses = find("#guesses", HTMLElement);

/** @type {import("./scenes.js").Scene[]} The first is on show. */
let scenes = [];
let [mines, timer, paused] = [0, 0, false];
let dealing = new AbortController();

async function deal() {
  dealing.abort();
  dealing = new AbortController();
  const { signal } = dealing;
  scenes = [];
  schedule();
  finding.wait();
  try {
    const { level } = choices.values;
    const game = await post("/api/minesweeper/demonstration", { level }, signal);
    if (signal.aborted) return;
    [scenes, mines] = [scenesOf(game), game.size.mines];
    guesses.replaceChildren();
    show();
  } catch (error) {
    if (error instanceof Refusal) finding.tell("No game was dealt", error.message, true);
    else if (!signal.aborted) throw error;
  }
}

function show() {
  const [scene] = scenes;
  if (!scene) return;
  easel.draw(scene.rows);
  if (scene.study) easel.explain(scene.study);
  if (scene.square) {
    easel.light({ [scene.note ? "guess" : "safe"]: [scene.square] });
    easel.panTo(scene.square);
  }
  if (scene.note) guesses.append(make("li", {}, scene.note));
  // A screen reader could not keep up with every safe square.
  const routine = scene.routine && !paused;
  finding.tell(...(routine ? ROUTINE : scene.words));
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const over = scenes.length < 2;
  setText(run, paused ? "Play" : "Pause");
  for (const button of [run, step]) button.setAttribute("aria-disabled", String(over));
  const pace = PACE[choices.values.speed];
  if (!over && !paused) timer = setTimeout(advance, scenes[0]?.routine ? pace?.move : pace?.guess);
}

function advance() {
  if (scenes.length < 2) return;
  scenes.shift();
  show();
}

function togglePause() {
  if (scenes.length < 2) return;
  paused = !paused;
  schedule();
}

function stepOnce() {
  if (scenes.length < 2) return;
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
  const rows = scenes[0]?.rows.map((line) => line.replace(/[X*]/g, "H"));
  if (rows) setDraft(rows, mines);
});
watchKeys(easel.board, {});
watchShortcuts({ p: togglePause, s: stepOnce, F2: startAgain });
deal();
