import { counted } from "/static/lib/words.js";

/** @import { Hint, View } from "./messages.js" */
/** @typedef {Exclude<keyof Hint, "words">} Role What a square is to a hint. */

export const TITLES = { mines: "Mines", lights: "Lights" };
export const PIECES = { mines: "mine", lights: "lamp" };

/** @type {Record<Role, string>} */
export const ROLES = {
  because: "part of the hint’s reason",
  place: "the hint fills this",
  rule_out: "the hint rules this out",
  wrong: "the hint says this is wrong",
};

/** @param {string} word */
export const capitalize = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {View} view */
export function subtitle({ width, height, difficulty, day }) {
  if (!day) return `${width}×${height} · ${capitalize(difficulty ?? "from a game ID")}`;
  const date = new Date(`${day}T12:00`).toLocaleDateString("en", { day: "numeric", month: "long" });
  return `Puzzle of ${date}`;
}

/** @param {View} view */
export function count({ rows, placed, total }) {
  if (!rows) return "";
  return total === null ? counted(placed, "lamp") : `${placed} of ${counted(total, "mine")}`;
}

/** @param {View} view What to do next. */
export function status({ puzzle, rows, broken, solved, placed, total, lit }) {
  if (!rows) return "Making a puzzle…";
  if (solved) return `Solved. Every ${puzzle === "mines" ? "mine is found" : "square is lit"}.`;
  const clues = broken.filter(([row, col]) => rows[row]?.[col] !== ".").length;
  const lamps = broken.length - clues;
  const faults = [
    lamps > 0 && `${counted(lamps, "lamp")} light each other.`,
    clues > 0 && `${counted(clues, "clue")} cannot be met.`,
    total !== null && placed > total && `That is ${counted(placed - total, "mine")} too many.`,
  ].filter(Boolean);
  if (faults.length > 0) return faults.join(" ");
  if (total === null) {
    const dark = rows.join("").split(".").length - 1 - lit.length;
    return dark
      ? `${counted(dark, "square")} left to light.`
      : "All is lit, but a clue is not met.";
  }
  if (placed < total) return `${counted(total - placed, "mine")} left to find.`;
  return "Every mine is placed, but a clue is not met.";
}
