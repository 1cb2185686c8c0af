import { digits, duration } from "./words.js";

/** @import { Standing } from "./shapes.js" */
/** @import { Words } from "./words.js" */
/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {string} [countdown] Follows the text. It is kept apart so that it is not read out every second.
 * @property {string[]} [actions] The buttons to show, by their `data-action`.
 */

/** @type {(standing: Standing, words: Words) => Notice} */
function afterwards({ match, yours }, { name }) {
  const { rematch, rematch_offer, present } = match;
  const [you] = yours;
  if (match.result?.reason === "cancelled") return { text: "Nobody can join this game now." };
  if (rematch) return { text: "A rematch followed this game.", actions: ["follow"] };
  if (you === undefined) return { text: "You are watching. The game is over." };
  const rival = name(1 - you);
  if (rematch_offer === you) return { text: `Waiting for ${rival}…`, actions: ["withdraw"] };
  if (rematch_offer !== null)
    return { text: `${rival} offers a rematch.`, actions: ["agree", "decline"] };
  const text = present[1 - you] ? "Swap sides and play again?" : `${rival} has left.`;
  return { text, actions: ["rematch"] };
}

/**
 * The one thing most worth saying about a game between friends, and what can be done about it.
 * @type {(standing: Standing, words: Words, now: number) => Notice}
 */
export function noticeOf(standing, words, now) {
  const { match, yours } = standing;
  const [you] = yours;
  if (match.result) return afterwards(standing, words);
  if (match.open_seat !== null)
    return you === undefined
      ? { text: "A seat is free.", actions: ["join"] }
      : { text: "Nobody has joined yet.", actions: ["invite", "cancel"] };
  if (you === undefined) return { text: "You are watching: both seats are taken." };

  const claimAt = match.claim_at_ms[1 - you] ?? null;
  const away = `${words.name(1 - you)} is away.`;
  if (claimAt !== null)
    return claimAt <= now
      ? { text: away, actions: ["claim"] }
      : { text: `${away} You can claim the win in`, countdown: digits(claimAt - now) };
  if (match.clock?.running === null) return { text: "The clocks start once you have both moved." };
  return { text: `A win can be claimed after ${duration(match.claim_seconds)} away.` };
}
