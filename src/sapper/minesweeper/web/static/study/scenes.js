// Turns the game that minesweeper/study.py sends into what is shown, moment by moment.

import { counted, describeSquare } from "/static/lib/words.js";
import { withRuns } from "../view.js";
import { odds } from "./finding.js";

/** @typedef {import("/static/board/board.js").Square} Square */
/** @typedef {import("./analysis_board.js").Study} Study */

/**
 * @typedef {object} Step
 * @property {"first" | "safe" | "guess"} kind
 * @property {Square} square
 * @property {[number, number, string][]} runs
 * @property {Square[]} flags
 * @property {Study | null} study
 */

/**
 * The board just before a click, or at the end.
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {[headline: string, detail: string]} words
 * @property {Square} [square]
 * @property {Study | null} [study]
 * @property {boolean} [routine] Nothing is at stake.
 * @property {string} [note] For the list of guesses.
 */

/**
 * @param {{ size: import("../view.js").Size, steps: Step[], won: boolean, ending: string[] }} game
 * @returns {Scene[]}
 */
export function scenesOf({ size, steps, won, ending }) {
  let rows = Array(size.height).fill("H".repeat(size.width));
  /** @type {Scene[]} */
  const scenes = [];
  let risk = "";
  for (const { kind, square, runs, flags, study } of steps) {
    for (const flag of flags) rows = withRuns(rows, [[...flag, "F"]]);
    const place = describeSquare(square);
    if (kind === "guess") {
      risk = odds(study?.probability[square[0]]?.[square[1]] ?? 0);
      const detail = `It guesses ${place}. The chance of a mine there is ${risk}.`;
      const note = `Row${place.slice("row".length)}: ${risk}`;
      scenes.push({ rows, square, study, note, words: ["Nothing is safe", detail] });
    } else {
      const headline = kind === "first" ? "The first click is always safe" : "Proved safe";
      scenes.push({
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
  /** @type {Scene["words"]} */
  const words = won
    ? ["The computer won", `It cleared the board with ${tally}.`]
    : ["The computer lost", `It had to guess, and hit a mine. The chance of that was ${risk}.`];
  return [...scenes, { rows: ending, words }];
}
