// What the status says of a game on the layout of a race or a daily board.

import { isOver } from "./view.js";

/** @import { Game } from "./view.js" */

const HIDDEN_FROM_WATCHER = {
  race: "Its squares stay hidden until the round is over.",
  daily: "Its squares stay hidden until the day is over.",
  other: "Its squares stay hidden while a race or a daily board uses the same layout.",
};
const HIDDEN_FROM_PLAYER = {
  race: "The mines and the replay stay hidden until the round is over.",
  daily: "The mines and the replay stay hidden until the day is over.",
};

/** @param {Game} game Its board is concealed. */
export const concealedSentence = ({ contest }) =>
  `This is someone else’s game. ${HIDDEN_FROM_WATCHER[contest?.type ?? "other"]}`;

/**
 * @param {Game} game
 * @param {boolean} frozen
 * @param {string} mine What the theme calls a mine.
 * @returns {string | null} Null where an ordinary game's sentence is right.
 */
export function contestSentence(game, frozen, mine) {
  const { contest, status } = game;
  if (!contest || status === "won") return null;
  if (status === "ready") return "The round is about to begin.";
  if (frozen) return `You hit a ${mine}, so you wait five seconds. The clock keeps running.`;
  if (!isOver(game)) return null;
  const ending = endingSentence(game, mine);
  return game.concealed ? `${ending} ${HIDDEN_FROM_PLAYER[contest.type]}` : ending;
}

/** @type {(game: Game, mine: string) => string} */
function endingSentence({ contest, status, deaths }, mine) {
  if (status === "abandoned") return "This game ended before the board was cleared.";
  return deaths && contest?.sudden_death ? `You hit a ${mine} and lost.` : "You gave up.";
}

/**
 * What a contest game counts for. The usual reasons not to rank would suggest that it is nothing.
 * @param {Game} game
 */
export function contestNote(game) {
  const codes = (game.statistics ?? game).unranked_reasons.map(({ code }) => code);
  if (game.contest?.type === "race") return "A race counts for no ranking or personal best.";
  if (codes.includes("late")) return "Its day is over, so this game is not in the day’s table.";
  if (codes.includes("too_fast"))
    return "It was faster than a person can play, so it is not in the day’s table.";
  return isOver(game) ? "" : "One attempt. The clock runs even if you leave.";
}
