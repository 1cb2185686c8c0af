import { announce } from "/static/lib/announce.js";
import { get, post } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";
import { describeSquare } from "/static/lib/words.js";
import { createExerciseBoard } from "./exercise_board.js";
import { studyRecentGames } from "./recent_games.js";

/** @import { HintStep, MissedExercise, MistakeQueue, MistakeVerdict } from "./mistake_messages.js" */

const API = "/api/learn/mistakes";
/** On a board with more squares than this, the task says where to look. */
const SMALL_BOARD = 81;
const TASK = tr("You went wrong here in one of your games. Open a square that is sure to be safe.");

const showMe = find("#show-me", HTMLElement);
const next = find("#next", HTMLElement);
const task = find("#task", HTMLElement);
let shownId = "";
let taskWords = "";

const exercise = createExerciseBoard({
  async judge(clicks) {
    /** @type {MistakeVerdict} */
    const { verdict, returns } = await post(`${API}/click`, { id: shownId, clicks });
    if (verdict.outcome !== "done") return verdict;
    const fate = returns ? tr("This position will come back later.") : tr("This position is done.");
    return { ...verdict, words: `${verdict.words} ${fate}` };
  },
  onVerdict({ outcome }) {
    if (outcome !== "idle") setText(task, taskWords); // The marks of a proof have just gone.
    if (outcome !== "done") return;
    showMe.hidden = true;
    next.hidden = false;
    next.focus();
  },
});

/** @param {MissedExercise["focus"]} square */
function centreOn(square) {
  exercise.board.cursor = square;
  exercise.board.cell(square).scrollIntoView({ block: "center", inline: "center" });
}

/** @param {MissedExercise} missed */
function begin({ id, position, focus }) {
  shownId = id;
  const isLarge = position.rows.join("").length > SMALL_BOARD;
  const where = tr("Look near {square}.", { square: describeSquare(focus) });
  taskWords = isLarge ? `${TASK} ${where}` : TASK;
  exercise.show(position, taskWords);
  centreOn(focus);
}

/** @param {number | null} returnsInMs */
function showNoneLeft(returnsInMs) {
  exercise.say("");
  exercise.stop();
  setText(
    task,
    returnsInMs === null
      ? tr(
          "No missed positions are waiting. When you pass over a safe square in a game, the position comes here once that game is over.",
        )
      : trn(
          "That is all for now. The next position comes back in {count} minute.",
          "That is all for now. The next position comes back in {count} minutes.",
          Math.ceil(returnsInMs / 60_000),
        ),
  );
}

async function showNext() {
  /** @type {MistakeQueue} */
  const queue = await get(API);
  const hadFocus = document.activeElement === next;
  const play = find("#play", HTMLElement);
  find("main", HTMLElement).classList.toggle("none-left", !queue.next);
  next.hidden = true;
  showMe.hidden = !queue.next;
  play.hidden = Boolean(queue.next);
  const toGo = trn("{count} to go", "{count} to go", queue.due);
  setText(find("#left", HTMLElement), queue.due ? toGo : "");
  if (queue.next) begin(queue.next);
  else showNoneLeft(queue.returns_in_ms);
  if (hadFocus) (queue.next ? exercise.board.cell(exercise.board.cursor) : play).focus();
}

async function showProof() {
  const id = shownId;
  /** @type {HintStep} */
  const { words, lights, spoken } = await post(`${API}/show`, { id });
  if (id !== shownId || showMe.hidden) return;
  exercise.resume();
  exercise.highlight(lights);
  setText(task, words);
  announce(spoken);
  if (lights.safe?.[0]) centreOn(lights.safe[0]);
}

showMe.addEventListener("click", () => showProof().catch(exercise.sayRefusal));
next.addEventListener("click", () => showNext().catch(exercise.sayRefusal));
exercise.stop();
setText(task, tr("Looking through your recent games…"));
studyRecentGames().then(showNext).catch(exercise.sayRefusal);
