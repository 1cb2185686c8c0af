import { percent, tr } from "../lib/i18n.js";

const SAFE = { value: "0", words: tr("certainly safe") };
const MINE = { value: "100", words: tr("certainly a mine") };
/** @type {{ value: string, words: string }[]} By whole percentage, as thousands of squares ask. */
const unproved = [];
unproved[0] = { value: "<1", words: tr("under 1% chance of a mine") };
unproved[100] = { value: ">99", words: tr("over 99% chance of a mine") };

/**
 * A square's chance of a mine, as a figure and in words. Only what is proved gets 0 or 100.
 * @param {number} chance
 */
export function describeChance(chance) {
  if (chance === 0) return SAFE;
  return chance === 1 ? MINE : describeUnproved(chance);
}

/** @param {number} chance Never shown as 0 or 100. */
export function describeUnproved(chance) {
  const whole = Math.round(chance * 100);
  unproved[whole] ??= {
    value: String(whole),
    words: tr("{percent} chance of a mine", { percent: percent(whole / 100) }),
  };
  return unproved[whole];
}
