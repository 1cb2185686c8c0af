// Turns a game played by the computer into the slides that the page shows one after another.

import { tr, trn } from "/static/lib/i18n.js";
import { describeSquare } from "/static/lib/words.js";
import { withRuns } from "../view.js";
import { describeChance } from "./solver_status.js";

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
      risk = describeChance(study?.probability[square[0]]?.[square[1]] ?? 0);
      const detail = tr("It guesses {square}. The chance of a mine there is {chance}.", {
        square: place,
        chance: risk,
      });
      const note = tr("Row {row}, column {column}: {chance}", {
        row: square[0] + 1,
        column: square[1] + 1,
        chance: risk,
      });
      slides.push({ rows, square, study, note, words: [tr("Nothing is safe"), detail] });
    } else {
      const headline = kind === "first" ? tr("The first click is always safe") : tr("Proved safe");
      slides.push({
        rows,
        square,
        routine: kind === "safe",
        words: [headline, tr("It opens {square}.", { square: place })],
      });
    }
    rows = withRuns(rows, runs);
  }
  const guesses = steps.filter((step) => step.kind === "guess").length;
  const tally =
    guesses === 0
      ? tr("It cleared the board with no guess.")
      : trn(
          "It cleared the board with {count} guess.",
          "It cleared the board with {count} guesses.",
          guesses,
        );
  /** @type {Slide["words"]} */
  const words = won
    ? [tr("The computer won"), tally]
    : [
        tr("The computer lost"),
        tr("It had to guess, and hit a mine. The chance of that was {chance}.", { chance: risk }),
      ];
  return [...slides, { rows: ending, words }];
}
