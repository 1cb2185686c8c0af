import { tr } from "../lib/i18n.js";
import { duration, formatClock } from "./words.js";

/** @import { MatchView } from "../lib/messages.js" */
/** @import { MatchState } from "../lib/room_client.js" */
/**
 * @typedef {object} Notice
 * @property {string} text The panel fills in `{rival}`, the other player's name, and `{countdown}`.
 * @property {string} [countdown] It is kept apart so that it is not read out every second.
 * @property {string[]} [actions] The buttons to show, by their `data-action`.
 */

/** @type {(matchState: MatchState) => Notice} */
function afterGame({ match, yours }) {
  const { open_seat, rematch, rematch_offer, rematch_declined, present } = match;
  const [you] = yours;
  if (open_seat !== null) return { text: tr("Nobody can join this game now.") };
  if (rematch) return { text: tr("A rematch followed this game."), actions: ["follow"] };
  if (you === undefined) return { text: tr("You are watching. The game is over.") };
  if (rematch_offer === you) return { text: tr("Waiting for {rival}…"), actions: ["withdraw"] };
  if (rematch_offer !== null)
    return { text: tr("{rival} offers a rematch."), actions: ["agree", "decline"] };
  const actions = ["rematch"];
  if (rematch_declined === 1 - you) return { text: tr("{rival} declined a rematch."), actions };
  if (!present[1 - you]) return { text: tr("{rival} has left."), actions };
  if (rematch_declined === you) return { text: tr("You declined a rematch."), actions };
  return { text: tr("Swap sides and play again?"), actions };
}

/** @type {(match: MatchView, claimAt: number | null, now: number) => Notice} */
function beforeBothMoved({ call_off_at_ms: callOffAt }, claimAt, now) {
  if (claimAt !== null && claimAt <= now)
    return { text: tr("{rival} is away."), actions: ["call-off"] };
  if (callOffAt !== null) {
    const countdown = formatClock(Math.max(0, callOffAt - now));
    return { text: tr("Unless you both move, the game is called off in {countdown}"), countdown };
  }
  if (claimAt === null) return { text: tr("A win can be claimed once you have both moved.") };
  return {
    text: tr("{rival} is away. You can call the game off in {countdown}"),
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
      ? { text: tr("A seat is free."), actions: ["join"] }
      : { text: tr("Nobody has joined yet."), actions: ["invite", "cancel"] };
  if (you === undefined) return { text: tr("You are watching: both seats are taken.") };

  const claimAt = match.claim_at_ms[1 - you] ?? null;
  if (match.can_call_off) return beforeBothMoved(match, claimAt, now);
  if (claimAt !== null)
    return claimAt <= now
      ? { text: tr("{rival} is away."), actions: ["claim"] }
      : {
          text: tr("{rival} is away. You can claim the win in {countdown}"),
          countdown: formatClock(claimAt - now),
        };
  return {
    text: tr("A win can be claimed after {duration} away.", {
      duration: duration(match.claim_seconds),
    }),
  };
}
