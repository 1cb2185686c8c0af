import { get, Refusal } from "/static/lib/api.js";

/** @import { Statistics } from "./messages.js" */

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
  if (unranked) return `Does not count for rankings: ${unranked}.`;
  return imported ? "Counts for rankings that include imported games." : "Counts for rankings.";
}
