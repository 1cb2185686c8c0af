// Needs overlay.css.

import { describeChance, describeUnproved } from "/static/board/chance_words.js";
import { tr } from "/static/lib/i18n.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Chances, Highlights } from "./messages.js" */
/** @typedef {{ value: string, words: string, letter?: string }} Annotation */

const HIGHLIGHTS = /** @type {const} */ ([
  ["area", tr("look here")],
  ["mines", tr("a proved mine")],
  ["safe", tr("proved safe")],
  ["guess", tr("the best guess")],
]);

/**
 * Shows chances and highlights on a board's squares, and describes them for screen readers.
 * @param {Board} board
 */
export function createOverlay(board) {
  /** @type {Record<"chance" | "highlight", Map<HTMLElement, Annotation>>} */
  const layers = { chance: new Map(), highlight: new Map() };

  /**
   * Touches only the squares that change, which on a large board are few.
   * @param {"chance" | "highlight"} layer
   * @param {Map<HTMLElement, Annotation>} annotations
   */
  function replace(layer, annotations) {
    const before = layers[layer];
    layers[layer] = annotations;
    for (const cell of new Set([...before.keys(), ...annotations.keys()])) {
      if (before.get(cell)?.words === annotations.get(cell)?.words) continue;
      const [highlight, chance] = [layers.highlight.get(cell), layers.chance.get(cell)];
      setOrRemove(cell, `data-${layer}`, annotations.get(cell)?.value);
      setOrRemove(cell, "data-letter", highlight?.letter);
      setOrRemove(
        cell,
        "aria-description",
        [highlight?.words, chance?.words].filter(Boolean).join(", "),
      );
    }
  }

  return {
    /** @param {Omit<Chances, "note"> | null} analysis Null hides the chances. */
    showChances(analysis) {
      /** @type {Map<HTMLElement, Annotation>} */
      const annotations = new Map();
      for (const [row, line] of analysis?.chances.entries() ?? []) {
        for (const [col, chance] of line.entries()) {
          // An open square has a chance of 0 too, so only those in `safe` get that figure.
          if (chance > 0) annotations.set(board.cell([row, col]), describeUnproved(chance));
        }
      }
      for (const square of analysis?.safe ?? []) {
        annotations.set(board.cell(square), describeChance(0));
      }
      for (const square of analysis?.mines ?? []) {
        annotations.set(board.cell(square), describeChance(1));
      }
      replace("chance", annotations);
    },

    /** @param {Highlights | null} highlights Null removes them. */
    highlight(highlights) {
      /** @type {Map<HTMLElement, Annotation>} */
      const annotations = new Map();
      for (const [value, words] of HIGHLIGHTS) {
        for (const square of highlights?.[value] ?? [])
          annotations.set(board.cell(square), { value, words });
      }
      for (const [row, col, letter] of highlights?.numbers ?? []) {
        const words = letter ? tr("in the proof {letter}", { letter }) : tr("in the proof");
        annotations.set(board.cell([row, col]), { value: "number", words, letter });
      }
      replace("highlight", annotations);
    },
  };
}

/**
 * @param {HTMLElement} cell
 * @param {string} attribute
 * @param {string | undefined} value
 */
function setOrRemove(cell, attribute, value) {
  if (value) cell.setAttribute(attribute, value);
  else cell.removeAttribute(attribute);
}
