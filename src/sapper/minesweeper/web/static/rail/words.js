// What the rail says of a game.

import { contestNote } from "../contest_words.js";

/** @import { Place, Summary } from "../summary_messages.js" */
/** @import { Game } from "../view.js" */

const ordinalRules = new Intl.PluralRules("en-GB", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @type {(ms: number, digits: number) => string} */
export const seconds = (ms, digits) => `${(ms / 1000).toFixed(digits)} s`;

/** @param {number} ms A difference between two times, with as many digits as keep it from being 0. */
const margin = (ms) => seconds(ms, ms >= 1000 ? 1 : ms >= 100 ? 2 : 3);

/** @param {Summary | null} summary */
export const isBest = (summary) => Boolean(summary?.new_best || summary?.first_win);

/** @type {(game: Game, summary: Summary | null) => string} */
export function headline(game, summary) {
  if (summary?.new_best) return "A new best";
  if (summary?.first_win) return "A first win";
  if (game.status === "won") return "Won";
  if (game.status === "lost") return "Lost";
  if (game.status === "abandoned") return "Unfinished";
  return game.level ?? "Custom size";
}

/** @param {Summary | null} recent That of an earlier game of the sitting. */
export function beforeResult(recent) {
  const waiting = "The result appears here when the game is over.";
  return recent?.best ? `${waiting} Your best is ${seconds(recent.best.time_ms, 3)}.` : waiting;
}

/** @type {(game: Game, summary: Summary | null, yours: boolean) => string} */
export function meaning(game, summary, yours) {
  const { statistics } = game;
  if (game.contest) return yours ? contestNote(game) : "";
  if (!statistics) return "";
  if (game.status !== "won")
    return `${Math.floor((100 * statistics.solved_bbbv) / statistics.bbbv)}% of the board’s 3BV was solved.`;
  const sentences = summary ? [againstBest(statistics.time_ms, summary)] : [];
  if (summary?.ranking) sentences.push(placeSentence(summary.ranking));
  else if (statistics.unranked) sentences.push(`It does not rank: ${statistics.unranked}.`);
  return sentences.join(" ").trim();
}

/** @type {(time_ms: number, summary: Summary) => string} */
function againstBest(time_ms, { first_win, best_by_ms, best }) {
  if (first_win) return "Your time to beat.";
  if (best_by_ms !== null) return `Your best by ${margin(best_by_ms)}.`;
  if (!best || time_ms < best.time_ms) return "";
  if (time_ms === best.time_ms) return "It equals your best.";
  return `${margin(time_ms - best.time_ms)} behind your best of ${seconds(best.time_ms, 2)}.`;
}

/** @param {Place} ranking */
function placeSentence({ place, category, with_imports }) {
  const nth = `${place}${ORDINAL_ENDINGS[ordinalRules.select(place)] ?? "th"}`;
  if (with_imports) return `${nth} on this server, counting imports.`;
  if (category === "no-guess") return `${nth} on this server in no-guess games.`;
  return `${nth} on this server.`;
}
