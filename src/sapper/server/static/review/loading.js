// Fetches what a review shows: the finished game, and then the coach's figures.
import { post, Refusal } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { createRoomClient } from "../lib/room_client.js";
import { sayPlainly } from "./commentary.js";

/** @import { Snapshot } from "../lib/event_queue.js" */
/** @import { MatchState, RoomClient } from "../lib/room_client.js" */

const EXPLAIN_WAIT_MS = 2000;

export const room = document.body.dataset.room ?? "";

/**
 * A finished game never changes, so one snapshot is enough.
 * @template View
 * @param {string} game
 * @returns {Promise<Snapshot<View> & MatchState>}
 */
export const loadSnapshot = (game) =>
  new Promise((resolve) => {
    /** @type {RoomClient} */
    const client = createRoomClient(game, {
      /** @param {Snapshot<View>} first */
      draw: ({ view }) => client.matchState && resolve({ ...client.matchState, view }),
      animate() {},
    });
  });

/** The game's `review` advice. Null if it is refused, and the page then says why. */
export async function loadReview() {
  const why = tr(
    "The first review after an install waits up to a minute for the coach to be compiled.",
  );
  const slow = setTimeout(() => setText(find("#note", HTMLElement), why), EXPLAIN_WAIT_MS);
  try {
    return await post(`/api/games/${room}/advice/review`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sayPlainly(error.message);
    return null;
  } finally {
    clearTimeout(slow);
  }
}
