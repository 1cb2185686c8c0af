// The figures that the coaches of all games for two share.
import { decimal, trp } from "../lib/i18n.js";

/** @typedef {ReturnType<typeof import("../lib/words.js").createNames>} Names */

/** @type {(seat: number, chance: number) => number} A coach's chances are all seat 0's. */
export const chanceFor = (seat, chance) => (seat === 0 ? chance : 1 - chance);

/** @param {number} chance It always has a decimal, so it needs no singular. */
export const points = (chance) =>
  trp("percentage points", "{number} points", { number: decimal(chance * 100, 1) });
