// One step of a lesson. Each step has its own address, so Reload and Back keep the place.

import { announce } from "/static/lib/announce.js";
import { post } from "/static/lib/api.js";
import { find } from "/static/lib/dom.js";
import { play } from "/static/lib/sound.js";
import { createExerciseBoard, unlettered } from "./exercise_board.js";

/** @import { Click, Position, Suggestion } from "./messages.js" */
/** @typedef {Click["square"]} Square */

/** @type {{ lesson: string, step: number, position: Position, words: string, outlined: Square[] }} */
const { lesson, step, position, words, outlined } = JSON.parse(
  find("#step", HTMLElement).dataset.step ?? "",
);
const showMe = find("#show-me", HTMLElement);
const onward = find("#onward", HTMLElement);

const exercise = createExerciseBoard({
  judge: (clicks) => post("/api/minesweeper/lesson/click", { lesson, step, clicks }),
  onVerdict({ outcome }) {
    if (outcome !== "done") return;
    showMe.hidden = true;
    onward.hidden = false;
    find("a", HTMLElement, onward).focus();
    play("win");
  },
});

function start() {
  exercise.show(position, words, { numbers: unlettered(outlined) });
}

/** @param {Suggestion} suggestion */
function showSuggestion({ words, click, numbers }) {
  if (!click) start();
  exercise.say(words);
  if (!click) return;
  const { kind, square } = click;
  exercise.highlight({
    numbers: unlettered(numbers.length > 0 ? numbers : outlined),
    safe: kind === "dig" ? [square] : [],
    mines: kind === "flag" ? [square] : [],
  });
  exercise.board.cursor = square;
  announce(exercise.board.cell(square).ariaLabel ?? "");
}

async function suggest() {
  exercise.resume();
  const { clicks } = exercise;
  const suggestion = await post("/api/minesweeper/lesson/show", { lesson, step, clicks });
  // A click that was judged in the meantime makes the suggestion stale.
  if (clicks !== exercise.clicks) return;
  exercise.resume();
  showSuggestion(suggestion);
}

showMe.addEventListener("click", () => suggest().catch(exercise.sayRefusal));
start();
