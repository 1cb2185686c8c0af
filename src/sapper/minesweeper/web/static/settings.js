import { createSettings } from "/static/lib/settings.js";

/** @import { Options } from "./view.js" */

export const DEFAULT_SIZE = "beginner";
const GRADES = /** @type {const} */ (["easy", "medium", "hard"]);

export const settings = createSettings("minesweeper", {
  size: DEFAULT_SIZE,
  first_click: "safe",
  undo: /** @type {boolean} */ (true),
  /** Undo was switched off by choosing Speed, which leaves it to the games that began with it. */
  keep_undo: /** @type {boolean} */ (false),
  no_guess: /** @type {boolean} */ (false),
  /** One of GRADES, or "" for none. It applies only to no-guess boards. */
  grade: "",
  nf: false,
  questions: false,
  click_chords: /** @type {boolean} */ (false),
  pause_hidden: false,
  theme: "modern",
  /** The side of a square in pixels, or 0 to fit the window. */
  square: 0,
  /** Whether a board is turned when that fits the screen better. */
  upright: /** @type {boolean} */ (true),
  /** What a tap or a left click does: "dig" or "flag". */
  tool: "dig",
  /** The measures on show: their names joined by spaces, "" for a few, or "all". */
  measures: "",
});

/**
 * The settings that are part of a game, and so fixed when it starts.
 * @returns {Options}
 */
export function gameOptions() {
  const { first_click, undo, no_guess } = settings.values;
  const grade = GRADES.find((it) => no_guess && it === settings.values.grade) ?? null;
  return { first_click: first_click === "opening" ? "opening" : "safe", undo, no_guess, grade };
}

/** Whether a tap or a left click places a flag. */
export const flagging = () => settings.values.tool === "flag" && !settings.values.nf;

/** Whether a game that began with undo still offers it. */
export const allowsUndo = () => settings.values.undo || settings.values.keep_undo;
