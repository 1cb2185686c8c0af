/**
 * A square's chance of a mine, as a figure and in words. Only what is proved gets 0 or 100.
 * @param {number} chance
 */
export function describeChance(chance) {
  if (chance === 0) return { value: "0", words: "certainly safe" };
  if (chance === 1) return { value: "100", words: "certainly a mine" };
  return describeUnproved(chance);
}

/** @param {number} chance Never shown as 0 or 100. */
export function describeUnproved(chance) {
  const percent = Math.round(chance * 100);
  if (percent < 1) return { value: "<1", words: "under 1% chance of a mine" };
  if (percent > 99) return { value: ">99", words: "over 99% chance of a mine" };
  return { value: String(percent), words: `${percent}% chance of a mine` };
}
