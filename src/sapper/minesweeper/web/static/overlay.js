// Needs overlay.css.

/** @typedef {import("/static/board/board.js").Square} Square */

/**
 * As the solver gives it. A square with a chance of 0 that is not in `safe` gets no figure.
 * @typedef {{ chances: number[][], safe: Square[], mines: Square[] }} Analysis
 */

/**
 * Squares to point out. A number carries the letter that a sentence calls it by.
 * @typedef {object} Lights
 * @property {Square[]} [area]
 * @property {[row: number, col: number, letter: string][]} [numbers]
 * @property {Square[]} [mines]
 * @property {Square[]} [safe]
 * @property {Square[]} [guess]
 */

/** @typedef {{ value: string, words: string, letter?: string }} Note */

const LIGHTS = /** @type {const} */ ([
  ["area", "look here"],
  ["mines", "a proved mine"],
  ["safe", "proved safe"],
  ["guess", "the best guess"],
]);

/**
 * Writes chances and lights over any board, for the eye and for screen readers.
 * @param {import("/static/board/board.js").Board} board
 */
export function createOverlay(board) {
  /** @type {Record<"chance" | "lit", Map<HTMLElement, Note>>} */
  const layers = { chance: new Map(), lit: new Map() };

  /**
   * Touches only the squares that change, which on a large board are few.
   * @param {"chance" | "lit"} layer
   * @param {Map<HTMLElement, Note>} notes
   */
  function replace(layer, notes) {
    const before = layers[layer];
    layers[layer] = notes;
    for (const cell of new Set([...before.keys(), ...notes.keys()])) {
      if (before.get(cell)?.words === notes.get(cell)?.words) continue;
      const [lit, chance] = [layers.lit.get(cell), layers.chance.get(cell)];
      write(cell, `data-${layer}`, notes.get(cell)?.value);
      write(cell, "data-letter", lit?.letter);
      write(cell, "aria-description", [lit?.words, chance?.words].filter(Boolean).join(", "));
    }
  }

  return {
    /** @param {Analysis | null} analysis Null takes the chances away. */
    showChances(analysis) {
      /** @type {Map<HTMLElement, Note>} */
      const notes = new Map();
      for (const [row, line] of analysis?.chances.entries() ?? []) {
        for (const [col, chance] of line.entries()) {
          if (chance > 0) notes.set(board.cell([row, col]), unproved(chance));
        }
      }
      for (const square of analysis?.safe ?? []) {
        notes.set(board.cell(square), { value: "0", words: "certainly safe" });
      }
      for (const square of analysis?.mines ?? []) {
        notes.set(board.cell(square), { value: "100", words: "certainly a mine" });
      }
      replace("chance", notes);
    },

    /** @param {Lights | null} lights Null puts them out. */
    light(lights) {
      /** @type {Map<HTMLElement, Note>} */
      const notes = new Map();
      for (const [value, words] of LIGHTS) {
        for (const square of lights?.[value] ?? []) notes.set(board.cell(square), { value, words });
      }
      for (const [row, col, letter] of lights?.numbers ?? []) {
        const words = `in the proof ${letter}`.trim();
        notes.set(board.cell([row, col]), { value: "number", words, letter });
      }
      replace("lit", notes);
    },
  };
}

/**
 * Never 0 or 100, which are kept for what is proved.
 * @param {number} chance
 * @returns {Note}
 */
function unproved(chance) {
  const percent = Math.round(chance * 100);
  if (percent < 1) return { value: "<1", words: "under 1% chance of a mine" };
  if (percent > 99) return { value: ">99", words: "over 99% chance of a mine" };
  return { value: String(percent), words: `${percent}% chance of a mine` };
}

/**
 * @param {HTMLElement} cell
 * @param {string} attribute
 * @param {string | undefined} value
 */
function write(cell, attribute, value) {
  if (value) cell.setAttribute(attribute, value);
  else cell.removeAttribute(attribute);
}
