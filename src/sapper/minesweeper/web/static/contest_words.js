// What the status says of a game on the layout of a race or a daily board.

import { tr } from "/static/lib/i18n.js";
import { isOver } from "./view.js";

/** @import { Game } from "./view.js" */

const HIDDEN_FROM_WATCHER = {
  race: tr("Its squares stay hidden until the round is over."),
  daily: tr("Its squares stay hidden until the day is over."),
  other: tr("Its squares stay hidden while a race or a daily board uses the same layout."),
};
const HIDDEN_FROM_PLAYER = {
  race: tr("The mines and the replay stay hidden until the round is over."),
  daily: tr("The mines and the replay stay hidden until the day is over."),
};

/** @param {Game} game Its board is concealed. */
export const concealedSentence = ({ contest }) =>
  `${tr("This is someone else’s game.")} ${HIDDEN_FROM_WATCHER[contest?.type ?? "other"]}`;

/**
 * @param {Game} game
 * @param {boolean} frozen
 * @returns {string | null} Null where an ordinary game's sentence is right.
 */
export function contestSentence(game, frozen) {
  const { contest, status } = game;
  if (!contest || status === "won") return null;
  if (status === "ready") return tr("The round is about to begin.");
  if (frozen) return tr("You hit a mine, so you wait five seconds. The clock keeps running.");
  if (!isOver(game)) return null;
  const ending = endingSentence(game);
  return game.concealed ? `${ending} ${HIDDEN_FROM_PLAYER[contest.type]}` : ending;
}

/** @param {Game} game */
function endingSentence({ contest, status, deaths }) {
  if (status === "abandoned") return tr("This game ended before the board was cleared.");
  if (!deaths || !contest?.sudden_death) return tr("You gave up.");
  return tr("You hit a mine and lost.");
}

/**
 * What a contest game counts for. The usual reasons not to rank would suggest that it is nothing.
 * @param {Game} game
 */
export function contestNote(game) {
  const codes = (game.statistics ?? game).unranked_reasons.map(({ code }) => code);
  if (game.contest?.type === "race") return tr("A race counts for no ranking or personal best.");
  if (codes.includes("late")) return tr("Its day is over, so this game is not in the day’s table.");
  if (codes.includes("too_fast"))
    return tr("It was faster than a person can play, so it is not in the day’s table.");
  return isOver(game) ? "" : tr("One attempt. The clock runs even if you leave.");
}
