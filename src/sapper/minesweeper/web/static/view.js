// The shapes that minesweeper/view.py sends.

/** @typedef {import("/static/board/board.js").Square} Square */
/** @typedef {{ width: number, height: number, mines: number }} Size */

/**
 * Everything around the board.
 * @typedef {object} Panel
 * @property {"ready" | "playing" | "paused" | "dead" | "won" | "lost" | "abandoned"} status
 * @property {number} mines_left
 * @property {number} deaths
 * @property {boolean} nf
 * @property {number} elapsed_ms
 * @property {number | null} running_since_ms
 * @property {string[]} unranked
 * @property {import("./stats.js").Statistics | null} [statistics]
 * @property {boolean} cramped
 * @property {boolean} dealing
 * @property {string | null} refusal
 * @property {Square | null} start_at
 */

/** @typedef {{ first_click: string, undo: boolean, no_guess: boolean }} Options */
/** @typedef {Size & Options & Panel} Game */
/** @typedef {Game & { rows: string[] }} View */
/** @typedef {Panel & { kind: string, runs: [row: number, col: number, marks: string][] }} Patch */

/** @param {Size} size */
export const spellSize = ({ width, height, mines }) => `${width}x${height}/${mines}`;

/** @param {Panel} panel */
export const isOver = ({ status }) => ["won", "lost", "abandoned"].includes(status);

/** @param {string} mark */
export const isCovered = (mark) => mark === "H" || mark === "F" || mark === "?";

/** @type {(rows: string[], runs: [row: number, col: number, marks: string][]) => string[]} */
export function withRuns(rows, runs) {
  const painted = [...rows];
  for (const [row, col, marks] of runs) {
    const line = painted[row];
    if (line) painted[row] = line.slice(0, col) + marks + line.slice(col + marks.length);
  }
  return painted;
}

/**
 * What any game looks like before its first click.
 * @param {Size & Options} setup
 * @returns {View}
 */
export function untouched(setup) {
  return {
    ...setup,
    rows: Array(setup.height).fill("H".repeat(setup.width)),
    status: "ready",
    mines_left: setup.mines,
    deaths: 0,
    nf: true,
    elapsed_ms: 0,
    running_since_ms: null,
    unranked: [],
    cramped: false,
    dealing: false,
    refusal: null,
    start_at: null,
  };
}
