// What the server sends about a match (see docs/programmers/protocol.md). Lists are by seat.

/**
 * @typedef {object} Clock
 * @property {number} seconds
 * @property {number} increment_seconds
 * @property {number[]} left_ms
 * @property {number | null} running
 * @property {number | null} since_ms
 */

/**
 * @typedef {object} Match
 * @property {boolean} friends
 * @property {number | null} open_seat
 * @property {number | null} turn
 * @property {boolean[]} present
 * @property {number} claim_seconds
 * @property {(number | null)[]} claim_at_ms
 * @property {boolean} can_call_off
 * @property {number | null} call_off_at_ms
 * @property {Clock | null} clock
 * @property {{ winner: number | null, reason: string } | null} result
 * @property {number[]} score
 * @property {number | null} rematch_offer
 * @property {number | null} rematch_declined
 * @property {{ id: string, address: string } | null} rematch
 */

/**
 * A match as one page sees it.
 * @typedef {{ match: Match, seats: import("../lib/event_queue.js").Seat[], yours: number[] }} MatchState
 */

/**
 * @typedef {object} Invitation
 * @property {string} link
 * @property {string} qr
 * @property {string} code
 * @property {string} join
 * @property {string[]} other_links
 * @property {"network" | "loopback" | "offline"} reach
 * @property {string} command
 */

/** @typedef {ReturnType<typeof import("../lib/room_client.js").createRoomClient>} RoomClient */

/** @type {(clock: Clock, seat: number, now: number) => number} */
export function timeLeft({ left_ms, running, since_ms }, seat, now) {
  const spent = seat === running ? Math.max(0, now - (since_ms ?? now)) : 0;
  return Math.max(0, (left_ms[seat] ?? 0) - spent);
}
