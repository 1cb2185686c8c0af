import { createBoard } from "/static/board/board.js";
import { createViewport } from "/static/board/viewport.js";
import { find } from "/static/lib/dom.js";
import { createBoardMarks } from "../board_marks.js";
import { createOverlay } from "../overlay.js";
import { gameOptions, settings } from "../settings.js";
import { watchTurning } from "../turning.js";
import { initialView } from "../view.js";

/** @import { Study } from "../messages.js" */
/** @typedef {ReturnType<typeof createAnalysisBoard>} AnalysisBoard */

/** A Minesweeper board with no game behind it, in the player's own theme. */
export function createAnalysisBoard() {
  const stage = find(".stage", HTMLElement);
  const boardFrame = find(".board-frame", HTMLElement);
  const scroller = find(".scroller", HTMLElement);
  const board = createBoard(find("[role=grid]", HTMLElement));
  const viewport = createViewport(board, { scroller, boardFrame, stage });
  const boardMarks = createBoardMarks(board);
  const overlay = createOverlay(board);
  find("main", HTMLElement).dataset.theme = settings.values.theme;
  watchTurning(board, viewport);

  return {
    board,
    scroller,
    highlight: overlay.highlight,
    panTo: viewport.panTo,

    /** @param {string[]} rows The last position's chances and highlights are removed. */
    draw(rows) {
      overlay.showChances(null);
      overlay.highlight(null);
      const size = { width: rows[0]?.length ?? 0, height: rows.length, mines: 0 };
      board.element.toggleAttribute("data-wide", size.width > size.height);
      const view = initialView({ ...size, ...gameOptions() });
      if (boardMarks.draw({ ...view, rows })) viewport.reset();
    },

    /** @param {Study} study */
    showChances: ({ probability, safe, mines }) =>
      overlay.showChances({ chances: probability, safe, mines }),
  };
}
