// The figures and phrases that the coaches of all games for two share.
import { createNames } from "../lib/words.js";

/** @typedef {ReturnType<typeof createWords>} Words */

/** @type {(seat: number, chance: number) => number} A coach's chances are all seat 0's. */
export const chanceFor = (seat, chance) => (seat === 0 ? chance : 1 - chance);

/** @param {number} chance */
export const points = (chance) => `${(chance * 100).toFixed(1)} points`;

/** @param {import("../lib/event_queue.js").Players} players */
export function createWords(players) {
  const { isYou, name } = createNames(players);
  return {
    name,
    /** @param {number} seat */
    whose: (seat) => (isYou(seat) ? "your" : `${name(seat)}’s`),
    /** @param {number} seat At the start of a sentence. */
    whoseTitle: (seat) => (isYou(seat) ? "Your" : `${name(seat)}’s`),
  };
}
