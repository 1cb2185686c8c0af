import { tr } from "/static/lib/i18n.js";
import { settings } from "./settings.js";

/** @import { Board } from "/static/board/board.js" */

const NAME = tr("Minesweeper board");
const TURNED_NAME = tr("Minesweeper board, turned: its rows run down the screen");

/**
 * Lets a board turn if the player's settings allow it. Squares keep their row and column, as in
 * hints and files, so the board's name tells a screen reader which way the rows run.
 * @param {Board} board
 * @param {{ allowTurning: (allowed: boolean) => void }} viewport
 */
export function watchTurning(board, viewport) {
  const rename = () => board.element.setAttribute("aria-label", board.turned ? TURNED_NAME : NAME);
  new MutationObserver(rename).observe(board.element, { attributeFilter: ["data-turned"] });
  settings.watch(() => viewport.allowTurning(settings.values.upright));
}
