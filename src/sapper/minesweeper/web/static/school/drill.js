import { post } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { createExerciseBoard, unlettered } from "./exercise_board.js";

/** @import { NewDrill, Solution, Verdict } from "./drill_messages.js" */

const { pattern } = find("[data-pattern]", HTMLElement).dataset;
const showMe = find("#show-me", HTMLElement);
const next = find("#next", HTMLElement);
const exercise = createExerciseBoard({
  judge: (clicks) => post("/api/learn/drill/click", { pattern, seed, clicks }),
  onVerdict,
});

/** It is kept in the history entry too, so that it outlasts a reload or a look at the lesson. */
let streak = 0;
let seed = 0;
/** Whether the drill on show can still add to the streak. */
let unaided = true;
let upcoming = fetchDrill();

/** @returns {Promise<NewDrill | Error>} */
function fetchDrill() {
  return post("/api/learn/drill", { pattern }).catch((error) => error);
}

async function showNext() {
  const focused = document.activeElement === next;
  next.hidden = true;
  const drill = await upcoming;
  upcoming = fetchDrill();
  if (drill instanceof Error) {
    next.hidden = false;
    return exercise.say(drill.message);
  }
  [seed, unaided, showMe.hidden] = [drill.seed, true, false];
  exercise.show(drill.question.position, drill.question.task);
  exercise.chooseTool(drill.question.tool);
  if (focused) exercise.board.cell(exercise.board.cursor).focus();
}

/** @param {Verdict} verdict */
function onVerdict({ outcome }) {
  if (outcome === "wrong") breakStreak();
  if (outcome !== "done") return;
  if (unaided) setStreak(streak + 1);
  exercise.say(unaided ? tr("Solved.") : tr("Solved. Try the next one unaided."), outcome);
  [showMe.hidden, next.hidden] = [true, false];
  next.focus();
}

async function showSolution() {
  const asked = seed;
  /** @type {Solution} */
  const solution = await post("/api/learn/drill/solution", { pattern, seed });
  if (asked !== seed || showMe.hidden) return;
  const { words, numbers, safe, mines } = solution;
  breakStreak();
  exercise.resume();
  exercise.highlight({ safe, mines, numbers: unlettered(numbers) });
  exercise.say(words);
}

function breakStreak() {
  unaided = false;
  setStreak(0);
}

/** @param {number} value */
function setStreak(value) {
  streak = value;
  setText(find("#streak", HTMLElement), String(streak));
  history.replaceState({ streak }, "");
}

// This button appears where "Next drill" was, so it ignores the second click of a double click.
showMe.addEventListener("click", (event) => {
  if (event.detail < 2) showSolution().catch(exercise.sayRefusal);
});
next.addEventListener("click", showNext);
showMe.hidden = true;
setStreak(history.state?.streak ?? 0);
showNext();
