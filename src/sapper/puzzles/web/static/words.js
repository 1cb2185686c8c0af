import { DATE_LOCALE, tr, trn, trp } from "/static/lib/i18n.js";

/** @import { Hint, View } from "./messages.js" */
/** @typedef {Exclude<keyof Hint, "words">} Role What a square is to a hint. */

export const TITLES = { mines: tr("Mines"), lights: tr("Lights") };
export const TOOLS = { mines: trp("the tool that places one", "Mine"), lights: tr("Lamp") };

const DIFFICULTIES = {
  easy: trp("a puzzle's difficulty", "Easy"),
  medium: trp("a puzzle's difficulty", "Medium"),
  hard: trp("a puzzle's difficulty", "Hard"),
};

/** The parts of a square's label. */
export const SQUARES = {
  blank: trp("a square of a puzzle", "blank"),
  wall: trp("a square of a puzzle", "wall"),
  mine: trp("a square of a puzzle", "mine"),
  lamp: trp("a square of a puzzle", "lamp"),
  out: trp("a square of a puzzle", "ruled out"),
  lit: trp("a square of a puzzle", "lit"),
  met: trp("a clue that is satisfied", "met"),
  broken: trp("a clue that cannot be satisfied", "broken"),
  clashing: trp("a lamp that lights another", "clashing"),
};

/** @type {Record<Role, string>} */
export const ROLES = {
  because: tr("part of the hint’s reason"),
  place: tr("the hint fills this"),
  rule_out: tr("the hint rules this out"),
  wrong: tr("the hint says this is wrong"),
};

/** @param {View} view */
export function subtitle({ width, height, difficulty, day }) {
  if (!day)
    return `${width}×${height} · ${difficulty ? DIFFICULTIES[difficulty] : tr("From a game ID")}`;
  const date = new Date(`${day}T12:00`).toLocaleDateString(DATE_LOCALE, {
    day: "numeric",
    month: "long",
  });
  return tr("Puzzle of {date}", { date });
}

/** @param {View} view */
export function count({ rows, placed, total }) {
  if (!rows) return "";
  if (total === null) return trn("{count} lamp", "{count} lamps", placed);
  return trn("{placed} of {count} mine", "{placed} of {count} mines", total, { placed });
}

/** @param {View} view What to do next. */
export function status({ puzzle, rows, broken, solved, placed, total, lit }) {
  if (!rows) return tr("Making a puzzle…");
  if (solved)
    return puzzle === "mines"
      ? tr("Solved. Every mine is found.")
      : tr("Solved. Every square is lit.");
  const clues = broken.filter(([row, col]) => rows[row]?.[col] !== ".").length;
  const lamps = broken.length - clues;
  const left = (total ?? placed) - placed;
  const faults = [
    lamps > 0 && trn("{count} lamp lights another.", "{count} lamps light each other.", lamps),
    clues > 0 && trn("{count} clue cannot be met.", "{count} clues cannot be met.", clues),
    left < 0 && trn("That is {count} mine too many.", "That is {count} mines too many.", -left),
  ].filter(Boolean);
  if (faults.length > 0) return faults.join(" ");
  if (total === null) {
    const dark = rows.join("").split(".").length - 1 - lit.length;
    return dark
      ? trn("{count} square left to light.", "{count} squares left to light.", dark)
      : tr("All is lit, but a clue is not met.");
  }
  if (left > 0) return trn("{count} mine left to find.", "{count} mines left to find.", left);
  return tr("Every mine is placed, but a clue is not met.");
}
