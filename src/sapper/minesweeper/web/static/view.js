// Helpers for the views that the server sends.

/** @import { Panel, Run, Size, View } from "./messages.js" */
/** @typedef {Omit<View, "rows">} Game */
/** @typedef {Pick<View, "first_click" | "undo" | "no_guess" | "grade">} Options */

/** @param {Size} size */
export const spellSize = ({ width, height, mines }) => `${width}x${height}/${mines}`;

/** @param {Panel} panel */
export const isOver = ({ status }) => ["won", "lost", "abandoned"].includes(status);

/** @param {Game | null} game */
export const isRunningContest = (game) => Boolean(game?.contest && !isOver(game));

/** @param {string} mark */
export const isCovered = (mark) => mark === "H" || mark === "F" || mark === "?";

/** @type {(rows: string[], runs: Run[]) => string[]} */
export function withRuns(rows, runs) {
  const painted = [...rows];
  for (const [row, col, marks] of runs) {
    const line = painted[row];
    if (line) painted[row] = line.slice(0, col) + marks + line.slice(col + marks.length);
  }
  return painted;
}

/**
 * The view of a game before its first click, to be shown until the server sends its own.
 * @param {Size & Options} setup
 * @returns {View}
 */
export function initialView(setup) {
  return {
    level: null,
    ...setup,
    rows: Array(setup.height).fill("H".repeat(setup.width)),
    status: "ready",
    mines_left: setup.mines,
    deaths: 0,
    nf: true,
    elapsed_ms: 0,
    running_since_ms: null,
    unranked: [],
    unranked_reasons: [],
    cramped: false,
    dealing: false,
    refusal: null,
    refusal_reason: null,
    start_at: null,
    statistics: null,
    hit: [],
    blast: null,
    imported: null,
    exports: [],
    contest: null,
    concealed: null,
    frozen_until_ms: null,
  };
}
