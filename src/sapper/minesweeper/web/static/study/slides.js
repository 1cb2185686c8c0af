// Turns a game played by the computer into the slides that the page shows one after another.

import { counted, describeSquare } from "/static/lib/words.js";
import { withRuns } from "../view.js";
import { percent } from "./solver_status.js";

/** @import { Demonstration, Square, Study } from "../messages.js" */

/**
 * The board just before a click, or at the end.
 * @typedef {object} Slide
 * @property {string[]} rows
 * @property {[headline: string, detail: string]} words
 * @property {Square} [square]
 * @property {Study | null} [study]
 * @property {boolean} [routine] The click is on a square that is proved safe.
 * @property {string} [note] For the list of guesses.
 */

/**
 * @param {Demonstration} game
 * @returns {Slide[]}
 */
export function slidesOf({ size, steps, won, ending }) {
  let rows = Array(size.height).fill("H".repeat(size.width));
  /** @type {Slide[]} */
  const slides = [];
  let risk = "";
  for (const { kind, square, runs, flags, study } of steps) {
    for (const flag of flags) rows = withRuns(rows, [[...flag, "F"]]);
    const place = describeSquare(square);
    if (kind === "guess") {
      risk = percent(study?.probability[square[0]]?.[square[1]] ?? 0);
      const detail = `It guesses ${place}. The chance of a mine there is ${risk}.`;
      const note = `Row${place.slice("row".length)}: ${risk}`;
      slides.push({ rows, square, study, note, words: ["Nothing is safe", detail] });
    } else {
      const headline = kind === "first" ? "The first click is always safe" : "Proved safe";
      slides.push({
        rows,
        square,
        routine: kind === "safe",
        words: [headline, `It opens ${place}.`],
      });
    }
    rows = withRuns(rows, runs);
  }
  const guesses = steps.filter((step) => step.kind === "guess").length;
  const tally = guesses === 0 ? "no guess" : counted(guesses, "guess", "guesses");
  /** @type {Slide["words"]} */
  const words = won
    ? ["The computer won", `It cleared the board with ${tally}.`]
    : ["The computer lost", `It had to guess, and hit a mine. The chance of that was ${risk}.`];
  return [...slides, { rows: ending, words }];
}
