import { post, Refusal } from "/static/lib/api.js";
import { counted, describeSquare } from "/static/lib/words.js";
import { createEasel } from "./analysis_board.js";
import { draft, draftRows } from "./draft.js";
import { watchDrawing } from "./drawing.js";
import { createFinding, odds } from "./finding.js";
import { watchLoading } from "./loading.js";

/** @typedef {import("./analysis_board.js").Study} Study */
/** @typedef {{ problem: string, blame: import("/static/board/board.js").Square | null }} Problem */

const easel = createEasel();
const finding = createFinding();
let asking = false;

/** One question at a time, so that fast drawing cannot pile up work on the server. */
async function ask() {
  if (asking) return;
  const { rows, mines } = draft.values;
  if (!/^\d+$/.test(mines)) {
    return finding.tell("How many mines?", "Enter the total for the board, flagged or not.");
  }
  asking = true;
  finding.wait();
  const question = { rows: draftRows(), mines: Number(mines) };
  const answer = await post("/api/minesweeper/analysis", question).catch((error) => {
    if (error instanceof Refusal) return { problem: error.message, blame: null };
    throw error;
  });
  asking = false;
  if (rows === draft.values.rows && mines === draft.values.mines) show(answer);
  else ask();
}

/** @param {Study | Problem} answer */
function show(answer) {
  if ("problem" in answer) {
    if (answer.blame) easel.light({ numbers: [[...answer.blame, "!"]] });
    return finding.tell("This cannot be solved", answer.problem, true);
  }
  easel.explain(answer);
  const { probability, moves, safe, mines } = answer;
  const [best] = moves;
  if (!best) return finding.tell("The board is cleared", "Every covered square is a mine.");
  if (safe.length > 0) {
    const proved = mines.length > 0 ? `, and ${counted(mines.length, "mine")}` : "";
    const more = `Open ${describeSquare(best)}. Each figure on a covered square is its chance of a mine, in per cent.`;
    return finding.tell(`${counted(safe.length, "safe square")}${proved}`, more);
  }
  easel.light({ guess: [best] });
  const chance = odds(probability[best[0]]?.[best[1]] ?? 0);
  finding.tell(
    "Nothing is safe",
    `The best guess is ${describeSquare(best)}. Its chance of a mine is ${chance}.`,
  );
}

draft.watch(() => {
  easel.draw(draftRows());
  ask();
});
watchDrawing(easel);
watchLoading(finding.tell);
