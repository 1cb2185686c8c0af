import { counted, createNames } from "../lib/words.js";

/** @import { Players } from "../lib/event_queue.js" */
/** @import { MatchView } from "../lib/messages.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

/** @param {number} ms As on a clock. It shows 0:00 only when nothing is left. */
export function formatClock(ms) {
  const all = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  /** @param {number} count */
  const two = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

/** @param {number} seconds In the largest unit that divides it. */
export function duration(seconds) {
  const [unit, size] =
    Object.entries({ hour: 3600, minute: 60 }).find(([, it]) => seconds % it === 0) ??
    /** @type {const} */ (["second", 1]);
  return counted(seconds / size, unit);
}

/**
 * Empty unless the game ended in a way that its board does not show.
 * @type {(match: Pick<MatchView, "result" | "open_seat">, players: Players) => string}
 */
export function describeEnding(match, players) {
  const { isYou, name } = createNames(players);
  if (!match.result) return "";
  const { winner, reason } = match.result;
  if (reason === "cancelled")
    return match.open_seat === null
      ? "The game was called off before both players had moved."
      : "The invitation was cancelled.";
  if (winner === null || reason === "played") return "";
  const loser = name(1 - winner);
  const won = `${name(winner)} won.`;
  if (reason === "resigned") return `${loser} resigned. ${won}`;
  if (reason === "time") return `${loser} ran out of time. ${won}`;
  return `${loser} ${isYou(1 - winner) ? "were" : "was"} away too long. ${won}`;
}

/** @param {import("../lib/room_client.js").MatchState} state Worded for the seats `yours`. */
export function createWords({ match, seats, yours }) {
  const { isYou, name, turnOf } = createNames({ seats, yours });

  return {
    name,

    /** What follows if a player leaves a timed game now. */
    leaving: () =>
      match.can_call_off
        ? "The game goes on without you, and is called off unless you both move in time. You can return to it from the lobby."
        : "Your clock runs while you are away, and you can lose the game. You can return to it from the lobby.",

    /** For the tab's title. */
    headline() {
      const { result, open_seat, turn, rematch_offer, rematch } = match;
      if (rematch_offer !== null && !rematch && yours.includes(1 - rematch_offer))
        return "Rematch?";
      if (result) return result.winner === null ? "Game over" : `${name(result.winner)} won`;
      if (open_seat !== null) return yours.length ? "Waiting for a friend" : "You are invited";
      if (turn === null) return "";
      return `${isYou(turn) ? "● " : ""}${turnOf(turn)}`;
    },

    /** What an invited person agrees to. */
    terms() {
      const { clock, claim_seconds } = match;
      const bonus = clock?.increment_seconds
        ? `, and gains ${duration(clock.increment_seconds)} a turn`
        : "";
      const timing = clock?.seconds
        ? `Each player has ${duration(clock.seconds)}${bonus}.`
        : "There is no clock.";
      const absence = `If one of you is away for ${duration(claim_seconds)}, the other can claim the win.`;
      return `${timing} ${absence} Until you have both moved, the game is called off instead.`;
    },
  };
}
