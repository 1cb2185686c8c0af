import { post } from "/static/lib/api.js";

/**
 * Has the server study the player's recent games, which it does a few at a time.
 * @returns {Promise<import("./mistake_messages.js").Weaknesses>}
 */
export async function studyRecentGames() {
  for (;;) {
    const found = await post("/api/learn/weaknesses");
    if (found.unstudied === 0) return found;
  }
}
