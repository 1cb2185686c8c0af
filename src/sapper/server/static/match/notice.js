import { duration, formatClock } from "./words.js";

/** @import { MatchView } from "../lib/messages.js" */
/** @import { MatchState } from "../lib/room_client.js" */
/**
 * @typedef {object} Notice
 * @property {string} text `{rival}` stands for the other player's name.
 * @property {string} [countdown] Follows the text. It is kept apart so that it is not read out every second.
 * @property {string[]} [actions] The buttons to show, by their `data-action`.
 */

/** @type {(matchState: MatchState) => Notice} */
function afterGame({ match, yours }) {
  const { open_seat, rematch, rematch_offer, rematch_declined, present } = match;
  const [you] = yours;
  if (open_seat !== null) return { text: "Nobody can join this game now." };
  if (rematch) return { text: "A rematch followed this game.", actions: ["follow"] };
  if (you === undefined) return { text: "You are watching. The game is over." };
  if (rematch_offer === you) return { text: "Waiting for {rival}…", actions: ["withdraw"] };
  if (rematch_offer !== null)
    return { text: "{rival} offers a rematch.", actions: ["agree", "decline"] };
  const actions = ["rematch"];
  if (rematch_declined === 1 - you) return { text: "{rival} declined a rematch.", actions };
  if (!present[1 - you]) return { text: "{rival} has left.", actions };
  if (rematch_declined === you) return { text: "You declined a rematch.", actions };
  return { text: "Swap sides and play again?", actions };
}

/** @type {(match: MatchView, claimAt: number | null, now: number) => Notice} */
function beforeBothMoved({ call_off_at_ms: callOffAt }, claimAt, now) {
  if (claimAt !== null && claimAt <= now)
    return { text: "{rival} is away.", actions: ["call-off"] };
  if (callOffAt !== null) {
    const countdown = formatClock(Math.max(0, callOffAt - now));
    return { text: "Unless you both move, the game is called off in", countdown };
  }
  if (claimAt === null) return { text: "A win can be claimed once you have both moved." };
  return {
    text: "{rival} is away. You can call the game off in",
    countdown: formatClock(claimAt - now),
  };
}

/**
 * The notice in the panel of a game between friends, and the buttons beside it.
 * @type {(matchState: MatchState, now: number) => Notice}
 */
export function noticeOf(matchState, now) {
  const { match, yours } = matchState;
  const [you] = yours;
  if (match.result) return afterGame(matchState);
  if (match.open_seat !== null)
    return you === undefined
      ? { text: "A seat is free.", actions: ["join"] }
      : { text: "Nobody has joined yet.", actions: ["invite", "cancel"] };
  if (you === undefined) return { text: "You are watching: both seats are taken." };

  const claimAt = match.claim_at_ms[1 - you] ?? null;
  if (match.can_call_off) return beforeBothMoved(match, claimAt, now);
  if (claimAt !== null)
    return claimAt <= now
      ? { text: "{rival} is away.", actions: ["claim"] }
      : {
          text: "{rival} is away. You can claim the win in",
          countdown: formatClock(claimAt - now),
        };
  return { text: `A win can be claimed after ${duration(match.claim_seconds)} away.` };
}
