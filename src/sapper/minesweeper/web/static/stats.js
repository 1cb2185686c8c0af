import { get, Refusal } from "/static/lib/api.js";
import { make } from "/static/lib/dom.js";

/** @import { Statistics } from "./messages.js" */

const NONE = "–";

/** @param {number | null} share */
const percent = (share) => (share === null ? NONE : `${Math.round(share * 100)}%`);

/**
 * Fills a `<dl class="statistics">`, which stats.css styles, or with null empties it.
 * @param {Element} list
 * @param {Statistics | null} stats
 */
export function showStatistics(list, stats) {
  list.replaceChildren(
    ...(stats ? figures(stats) : []).map(([name, value, title]) =>
      make("div", { title }, make("dt", {}, name), make("dd", {}, value)),
    ),
  );
}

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

/**
 * @param {Statistics} stats
 * @returns {[name: string, value: string, meaning: string][]}
 */
function figures(stats) {
  const { bbbv, solved_bbbv, left_clicks, right_clicks, chords, estimated_ms } = stats;
  const partly = solved_bbbv < bbbv;
  const estimate = estimated_ms === null ? NONE : `${(estimated_ms / 1000).toFixed(1)} s`;
  /** @type {ReturnType<typeof figures>} */
  const always = [
    ["Time", `${(stats.time_ms / 1000).toFixed(3)} s`, "From the first click to the last"],
    ["3BV", partly ? `${solved_bbbv}/${bbbv}` : `${bbbv}`, "The fewest left clicks that win"],
    ["3BV/s", stats.bbbv_per_second?.toFixed(2) ?? NONE, "3BV solved in a second"],
    ["Clicks", `${left_clicks} left, ${right_clicks} right, ${chords} chord`, "Wasted ones too"],
    ["Efficiency", percent(stats.efficiency), "3BV solved for each click"],
  ];
  if (!partly) return always;
  return [
    ...always,
    ["Solved", percent(stats.solved_share), "The share of the 3BV that was cleared"],
    ["Est. time", estimate, "The whole board at this pace"],
  ];
}
