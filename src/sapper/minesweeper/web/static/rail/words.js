// What the rail says of a game.

import { decimal, percent, tr, trp } from "/static/lib/i18n.js";
import { contestNote } from "../contest_words.js";

/** @import { Place, Summary } from "../summary_messages.js" */
/** @import { Game } from "../view.js" */

/** @type {(ms: number, digits: number) => string} */
export const seconds = (ms, digits) => tr("{seconds} s", { seconds: decimal(ms / 1000, digits) });

/** @param {number} ms A difference between two times, with as many digits as keep it from being 0. */
const margin = (ms) => seconds(ms, ms >= 1000 ? 1 : ms >= 100 ? 2 : 3);

/** @param {Summary | null} summary */
export const isBest = (summary) => Boolean(summary?.new_best || summary?.first_win);

/** @type {(game: Game, summary: Summary | null) => string} */
export function headline(game, summary) {
  if (summary?.new_best) return tr("A new best");
  if (summary?.first_win) return tr("A first win");
  if (game.status === "won") return trp("a game’s result", "Won");
  if (game.status === "lost") return trp("a game’s result", "Lost");
  if (game.status === "abandoned") return trp("a game’s result", "Unfinished");
  return game.level ?? tr("Custom size");
}

/** @param {Summary | null} recent That of an earlier game of the sitting. */
export function beforeResult(recent) {
  const waiting = tr("The result appears here when the game is over.");
  if (!recent?.best) return waiting;
  return `${waiting} ${tr("Your best is {time}.", { time: seconds(recent.best.time_ms, 3) })}`;
}

/** @type {(game: Game, summary: Summary | null, yours: boolean) => string} */
export function meaning(game, summary, yours) {
  const { statistics } = game;
  if (game.contest) return yours ? contestNote(game) : "";
  if (!statistics) return "";
  if (game.status !== "won") {
    const share = percent(Math.floor((100 * statistics.solved_bbbv) / statistics.bbbv) / 100);
    return tr("{share} of the board’s 3BV was solved.", { share });
  }
  const sentences = summary ? [againstBest(statistics.time_ms, summary)] : [];
  if (!summary?.ranking && statistics.unranked)
    sentences.push(tr("It does not rank: {reasons}.", { reasons: statistics.unranked }));
  return sentences.join(" ").trim();
}

/** @type {(time_ms: number, summary: Summary) => string} */
function againstBest(time_ms, { first_win, best_by_ms, best }) {
  if (first_win) return tr("Your time to beat.");
  if (best_by_ms !== null) return tr("Your best by {margin}.", { margin: margin(best_by_ms) });
  if (!best || time_ms < best.time_ms) return "";
  if (time_ms === best.time_ms) return tr("It equals your best.");
  return tr("{margin} behind your best of {time}.", {
    margin: margin(time_ms - best.time_ms),
    time: seconds(best.time_ms, 2),
  });
}

/** @param {Place} ranking */
export function placeSentence({ place, category, with_imports }) {
  if (with_imports) return tr("No. {place} on this server, counting imports.", { place });
  if (category === "no-guess")
    return tr("No. {place} on this server in no-guess games.", { place });
  return tr("No. {place} on this server.", { place });
}
