import { tr, trn } from "../lib/i18n.js";
import { createNames } from "../lib/words.js";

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
  if (seconds % 3600 === 0) return trn("{count} hour", "{count} hours", seconds / 3600);
  if (seconds % 60 === 0) return trn("{count} minute", "{count} minutes", seconds / 60);
  return trn("{count} second", "{count} seconds", seconds);
}

/**
 * Empty unless the game ended in a way that its board does not show.
 * @type {(match: Pick<MatchView, "result" | "open_seat">, players: Players) => string}
 */
export function describeEnding(match, players) {
  const { isYou, name, won } = createNames(players);
  if (!match.result) return "";
  const { winner, reason } = match.result;
  if (reason === "cancelled")
    return match.open_seat === null
      ? tr("The game was called off before both players had moved.")
      : tr("The invitation was cancelled.");
  if (winner === null || reason === "played") return "";
  const loser = { name: name(1 - winner) };
  const [yours, theirs] = {
    resigned: [tr("You resigned."), tr("{name} resigned.", loser)],
    time: [tr("You ran out of time."), tr("{name} ran out of time.", loser)],
    absence: [tr("You were away too long."), tr("{name} was away too long.", loser)],
  }[reason];
  return `${isYou(1 - winner) ? yours : theirs} ${won(winner)}`;
}

/** @param {import("../lib/room_client.js").MatchState} state Worded for the seats `yours`. */
export function createWords({ match, seats, yours }) {
  const { isYou, name, turnOf } = createNames({ seats, yours });

  return {
    name,

    /** What follows if a player leaves a timed game now. */
    leaving: () =>
      match.can_call_off
        ? tr(
            "The game goes on without you, and is called off unless you both move in time. You can return to it from the lobby.",
          )
        : tr(
            "Your clock runs while you are away, and you can lose the game. You can return to it from the lobby.",
          ),

    /** @param {number} seat What follows if it resigns. */
    resigning(seat) {
      const [loser, winner] = [name(seat), name(1 - seat)];
      return isYou(seat)
        ? tr("You will lose this game, and {winner} will win it.", { winner })
        : tr("{loser} will lose this game, and {winner} will win it.", { loser, winner });
    },

    /** For the tab's title. */
    headline() {
      const { result, open_seat, turn, rematch_offer, rematch } = match;
      if (rematch_offer !== null && !rematch && yours.includes(1 - rematch_offer))
        return tr("Rematch?");
      if (result) {
        if (result.winner === null) return tr("Game over");
        return isYou(result.winner)
          ? tr("You won")
          : tr("{name} won", { name: name(result.winner) });
      }
      if (open_seat !== null)
        return yours.length ? tr("Waiting for a friend") : tr("You are invited");
      if (turn === null) return "";
      return `${isYou(turn) ? "● " : ""}${turnOf(turn)}`;
    },

    /** What an invited person agrees to. */
    terms() {
      const absence = tr(
        "If one of you is away for {duration}, the other can claim the win. " +
          "Until you have both moved, the game is called off instead.",
        { duration: duration(match.claim_seconds) },
      );
      return `${describeClock(match.clock)} ${absence}`;
    },
  };
}

/** @param {MatchView["clock"]} clock */
function describeClock(clock) {
  if (!clock?.seconds) return tr("There is no clock.");
  const [time, increment] = [duration(clock.seconds), duration(clock.increment_seconds)];
  return clock.increment_seconds
    ? tr("Each player has {time}, and gains {increment} a turn.", { time, increment })
    : tr("Each player has {time}.", { time });
}
