import { watchKeys } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { find } from "/static/lib/dom.js";
import { clearDraft, draft, draftRows, markDraft, resizeDraft } from "./draft.js";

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

  watchPointer(board, scroller, {
    act({ gesture, square }) {
      if (gesture === "tap") markDraft(square, brush());
      else if (gesture === "right" || gesture === "hold") markDraft(square, "H");
    },
    // The mouse draws as it goes, so a drag fills a stretch of squares.
    press(intent) {
      if (intent?.gesture === "left" || intent?.gesture === "double")
        markDraft(intent.square, brush());
    },
  });

  /** @type {Record<string, (square: Square) => void>} */
  const keys = {};
  for (const key of "012345678hf*") keys[key] = (square) => markDraft(square, key.toUpperCase());
  for (const key of ["Delete", "Backspace"]) keys[key] = (square) => markDraft(square, "H");
  for (const key of [" ", "Enter"]) keys[key] = (square) => markDraft(square, brush());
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
