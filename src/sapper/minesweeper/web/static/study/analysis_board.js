import { createBoard } from "/static/board/board.js";
import { createViewport } from "/static/board/viewport.js";
import { find } from "/static/lib/dom.js";
import { createField } from "../field.js";
import { createOverlay } from "../overlay.js";
import { gameOptions, settings } from "../settings.js";
import { untouched } from "../view.js";

/** @typedef {import("/static/board/board.js").Square} Square */
/** @typedef {{ probability: number[][], moves: Square[], safe: Square[], mines: Square[] }} Study */
/** @typedef {ReturnType<typeof createEasel>} Easel */

/** A Minesweeper board with no game behind it, in the player's own theme. */
export function createEasel() {
  const stage = find(".stage", HTMLElement);
  const boardFrame = find(".board-frame", HTMLElement);
  const scroller = find(".scroller", HTMLElement);
  const board = createBoard(find("[role=grid]", HTMLElement));
  const viewport = createViewport(board, { scroller, boardFrame, stage });
  const field = createField(board);
  const overlay = createOverlay(board);
  find("main", HTMLElement).dataset.theme = settings.values.theme;

  return {
    board,
    scroller,
    light: overlay.light,
    panTo: viewport.panTo,

    /** @param {string[]} rows Whatever was said about the last position is wiped. */
    draw(rows) {
      overlay.showChances(null);
      overlay.light(null);
      const size = { width: rows[0]?.length ?? 0, height: rows.length, mines: 0 };
      board.element.toggleAttribute("data-wide", size.width > size.height);
      const view = untouched({ ...size, ...gameOptions() });
      if (field.draw({ ...view, rows })) viewport.reset();
    },

    /** @param {Study} study */
    explain: ({ probability, safe, mines }) =>
      overlay.showChances({ chances: probability, safe, mines }),
  };
}
