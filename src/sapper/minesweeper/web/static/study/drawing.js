import { watchKeys } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { find } from "/static/lib/dom.js";
import { withRuns } from "../view.js";
import { clearDraft, draft, draftRows, resizeDraft } from "./draft.js";

/** @import { Square } from "../messages.js" */
/** @import { AnalysisBoard } from "./analysis_board.js" */

/**
 * Lets the mouse, a finger, the keys and the size fields change the draft.
 * @param {AnalysisBoard} analysisBoard
 */
export function watchDrawing({ board, scroller }) {
  const width = find("#width", HTMLInputElement);
  const height = find("#height", HTMLInputElement);
  const mines = find("#mines", HTMLInputElement);
  const brush = () => find("[name=brush]:checked", HTMLInputElement).value;

  /** @param {string[]} rows */
  function save(rows) {
    if (rows.join(" ") !== draft.values.rows) draft.change({ rows: rows.join(" ") });
  }

  /** @type {(square: Square, mark: string) => void} */
  const put = (square, mark) => save(withRuns(draftRows(), [[...square, mark]]));

  watchPointer(board, scroller, {
    act({ gesture, square }) {
      if (gesture === "tap") put(square, brush());
      else if (gesture === "right" || gesture === "hold") put(square, "H");
    },
    // The mouse draws as it goes, so a drag fills a stretch of squares.
    press(intent) {
      if (intent?.gesture === "left" || intent?.gesture === "double") put(intent.square, brush());
    },
  });

  /** @type {Record<string, (square: Square) => void>} */
  const keys = {};
  for (const key of "012345678hf") keys[key] = (square) => put(square, key.toUpperCase());
  for (const key of ["Delete", "Backspace"]) keys[key] = (square) => put(square, "H");
  for (const key of [" ", "Enter"]) keys[key] = (square) => put(square, brush());
  watchKeys(board, keys);

  for (const field of [width, height, mines]) {
    // A digit typed here must not draw on a square, even if the mouse rests on the board.
    field.addEventListener("keydown", (event) => event.stopPropagation());
  }
  for (const side of [width, height]) {
    side.addEventListener("change", () => {
      if (!width.reportValidity() || !height.reportValidity()) return;
      resizeDraft(width.valueAsNumber, height.valueAsNumber);
    });
  }
  mines.addEventListener("input", () => draft.change({ mines: mines.value }));
  find("#clear", HTMLElement).addEventListener("click", clearDraft);

  draft.watch(() => {
    const rows = draftRows();
    width.value = String(rows[0]?.length);
    height.value = String(rows.length);
    if (mines.value !== draft.values.mines) mines.value = draft.values.mines;
  });
}
