import { tr, trp } from "/static/lib/i18n.js";
import { isCovered } from "./view.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Patch, Square, View } from "./messages.js" */

const START = "S";

/** @type {Record<string, string>} */
const LABELS = {
  ...Object.fromEntries([..."12345678"].map((digit) => [digit, tr("number {digit}", { digit })])),
  0: trp("what a square shows", "empty"),
  H: trp("what a square shows", "covered"),
  F: trp("what a square shows", "flag"),
  "?": tr("covered, question mark"),
  X: tr("exploded mine"),
  "*": trp("what a square shows", "mine"),
  W: tr("wrong flag"),
  [START]: tr("covered, safe to start on"),
};

/**
 * Paints a board's squares: the marks that the server confirmed, and over them the pending ones.
 * @param {Board} board
 */
export function createBoardMarks(board) {
  /** @type {string[]} */
  let confirmed = [];
  /** @type {string[]} */
  let painted = [];
  /** @type {Map<number, { mark: string }>} */
  const pending = new Map();
  let start = -1;

  /** @param {Square} square */
  const indexOf = ([row, col]) => row * board.shape.width + col;

  /** @param {number} index */
  function markAt(index) {
    const mark = confirmed[index] ?? "H";
    return isCovered(mark) ? (pending.get(index)?.mark ?? mark) : mark;
  }

  /** @param {number} index */
  function repaint(index) {
    const mark = markAt(index);
    const look = mark === "H" && index === start ? START : mark;
    if (index < 0 || painted[index] === look) return;
    painted[index] = look;
    const { width } = board.shape;
    board.paint([Math.floor(index / width), index % width], look, LABELS[look] ?? look);
  }

  return {
    /** @param {Square} square */
    markAt: (square) => markAt(indexOf(square)),

    /** How many more flags are on show than are confirmed. */
    get extraFlags() {
      let extra = 0;
      for (const index of pending.keys()) {
        extra += Number(markAt(index) === "F") - Number(confirmed[index] === "F");
      }
      return extra;
    },

    /**
     * @param {View} view
     * @returns {boolean} Whether the board has a new shape.
     */
    draw(view) {
      const reshaped = board.reshape(view);
      if (reshaped) {
        painted = Array(view.width * view.height).fill("");
        pending.clear();
      }
      confirmed = [...view.rows.join("")];
      start = view.start_at ? indexOf(view.start_at) : -1;
      for (const index of confirmed.keys()) repaint(index);
      return reshaped;
    },

    /** @param {Patch} patch */
    patch({ runs, start_at }) {
      const oldStart = start;
      start = start_at ? indexOf(start_at) : -1;
      for (const [row, col, marks] of runs) {
        let index = indexOf([row, col]);
        for (const mark of marks) {
          confirmed[index] = mark;
          repaint(index++);
        }
      }
      repaint(oldStart);
    },

    /**
     * Shows a mark before the server has confirmed it.
     * @param {Square} square
     * @param {string} mark
     * @returns {() => void} Takes it away again, once the server has answered.
     */
    showPending(square, mark) {
      const [index, entry] = [indexOf(square), { mark }];
      pending.set(index, entry);
      repaint(index);
      return () => {
        if (pending.get(index) !== entry) return;
        pending.delete(index);
        repaint(index);
      };
    },

    /** Drops the pending marks. A draw must follow. */
    clearPending: () => pending.clear(),
  };
}
