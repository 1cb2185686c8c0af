import { get, Refusal } from "/static/lib/api.js";
import { tr } from "/static/lib/i18n.js";

/** @import { Statistics } from "./messages.js" */

/** @param {string} reasons Whole clauses, as the server words them. */
export const unrankedSentence = (reasons) =>
  tr("Does not count for rankings: {reasons}.", { reasons });

/**
 * Whether the game at the page's address ranks, and if not, why.
 * @param {Statistics} stats
 */
export async function rankingVerdict({ unranked, imported }) {
  try {
    // A game's own moves do not show that the host has removed it.
    unranked ??= (await get(`/api/games/${location.pathname.split("/")[2]}/ranking`)).unranked;
  } catch (error) {
    if (error instanceof Refusal) return "";
    throw error;
  }
  if (unranked) return unrankedSentence(unranked);
  return imported
    ? tr("Counts for rankings that include imported games.")
    : tr("Counts for rankings.");
}
