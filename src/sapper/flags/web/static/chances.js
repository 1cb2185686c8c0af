// Needs coach.css.
import { describeChance } from "/static/board/chance_words.js";

/**
 * Writes each covered square's chance of a mine on it, and describes it for screen readers.
 * @param {import("/static/board/board.js").Board} board
 * @param {number[][] | null} chances By row. Null removes them.
 */
export function showChances(board, chances) {
  for (const square of board.squares()) {
    const cell = board.cell(square);
    const chance = chances?.[square[0]]?.[square[1]];
    if (chance !== undefined && cell.dataset.look === "H") {
      const { value, words } = describeChance(chance);
      cell.dataset.chance = value;
      cell.style.setProperty("--chance", String(chance));
      cell.setAttribute("aria-description", words);
    } else if (cell.dataset.chance) {
      delete cell.dataset.chance;
      cell.removeAttribute("aria-description");
    }
  }
}
