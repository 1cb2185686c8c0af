import { post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";
import { describeSquare } from "/static/lib/words.js";
import { createAnalysisBoard } from "./analysis_board.js";
import { draft, draftDoubts, draftEvents, draftRows } from "./draft.js";
import { watchDrawing } from "./drawing.js";
import { watchAddress } from "./link.js";
import { watchLoading } from "./loading.js";
import { watchPicture } from "./picture.js";
import { createSolverStatus, describeChance } from "./solver_status.js";
import { watchUndo } from "./undo.js";

/** @import { Study, Unsolvable } from "../messages.js" */

const analysisBoard = createAnalysisBoard();
const solverStatus = createSolverStatus();
let asking = false;
/** Only a loaded position pans to its best move, so the board never moves while it is drawn on. */
let justLoaded = false;

/** One request at a time, so that fast drawing cannot pile up work on the server. */
async function ask() {
  const unchecked = draftDoubts().length;
  if (unchecked > 0) {
    return solverStatus.show(
      trn("{count} square to check", "{count} squares to check", unchecked),
      tr("The answer follows once each marked square is checked."),
    );
  }
  if (asking) return;
  const { rows, mines, doubts } = draft.values;
  if (!/^\d+$/.test(mines)) {
    return solverStatus.show(
      tr("How many mines?"),
      tr("Enter the total for the board, flagged or not."),
    );
  }
  asking = true;
  solverStatus.wait();
  const body = { rows: draftRows(), mines: Number(mines) };
  const answer = await post("/api/minesweeper/analysis", body).catch((error) => {
    if (error instanceof Refusal) return { problem: error.message, blame: null };
    throw error;
  });
  asking = false;
  if (doubts !== draft.values.doubts || rows !== draft.values.rows || mines !== draft.values.mines)
    return ask();
  show(answer);
  solverStatus.offerLesson(answer.lesson);
}

/** @param {Study | Unsolvable} answer */
function show(answer) {
  if ("problem" in answer) {
    if (answer.blame) analysisBoard.highlight({ numbers: [[...answer.blame, "!"]] });
    return solverStatus.show(tr("This cannot be solved"), answer.problem, true);
  }
  analysisBoard.showChances(answer);
  const { probability, moves, safe, mines } = answer;
  const [best] = moves;
  if (!best)
    return solverStatus.show(tr("The board is cleared"), tr("Every covered square is a mine."));
  if (justLoaded) analysisBoard.panTo(best);
  if (safe.length > 0) {
    const more = tr(
      "Open {square}. Each figure on a covered square is its chance of a mine, in per cent.",
      { square: describeSquare(best) },
    );
    const found = trn("{count} safe square", "{count} safe squares", safe.length);
    if (mines.length === 0) return solverStatus.show(found, more);
    const both = trn(
      "{safe_squares}, and {count} mine",
      "{safe_squares}, and {count} mines",
      mines.length,
      { safe_squares: found },
    );
    return solverStatus.show(both, more);
  }
  analysisBoard.highlight({ guess: [best] });
  const chance = describeChance(probability[best[0]]?.[best[1]] ?? 0);
  solverStatus.show(
    tr("Nothing is safe"),
    tr("The best guess is {square}. Its chance of a mine is {chance}.", {
      square: describeSquare(best),
      chance,
    }),
  );
}

/** @type {(sentence: string, isError?: boolean) => void} It stays until the draft changes. */
function showNotice(sentence, isError = true) {
  const notice = find("#notice", HTMLElement);
  setText(notice, sentence);
  notice.classList.toggle("form-error", isError);
  // On a phone the buttons are a screen below the notice. A doubt keeps the board in view instead.
  if (sentence && (isError || draftDoubts().length === 0))
    notice.scrollIntoView({ block: "nearest" });
}

watchAddress(showNotice);
let before = { ...draft.values };
let drawn = false;
draft.watch(() => {
  const { doubts, picture, mines } = draft.values;
  // The notice of an assumed mine count must outlast the checks, since the answer rests on it.
  const samePicture = picture !== "" && picture === before.picture;
  const checked = samePicture && doubts !== before.doubts && mines === before.mines;
  if (drawn && !checked) showNotice("");
  [before, drawn] = [{ ...draft.values }, true];
  justLoaded = false;
  analysisBoard.draw(draftRows());
  ask();
});

function panToPosition() {
  justLoaded = true;
  // A large board's first corner is often all covered, so pan to the middle one of its numbers.
  const numbers = draftRows().flatMap((line, row) =>
    [...line.matchAll(/[1-8]/g)].map(({ index }) => ({ row, col: index })),
  );
  const middle = numbers[Math.floor(numbers.length / 2)];
  if (middle && draftDoubts().length === 0) analysisBoard.panTo([middle.row, middle.col]);
}

panToPosition();
draftEvents.addEventListener("load", () => {
  // On a phone the buttons that load a position are a screen below the board.
  scrollTo(0, 0);
  panToPosition();
});
watchDrawing(analysisBoard);
watchPicture(analysisBoard);
watchUndo();
watchLoading(showNotice);
