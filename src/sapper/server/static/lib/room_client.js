import { post } from "./api.js";
import { Connection } from "./connection.js";
import { createEventQueue } from "./event_queue.js";

/** How long a refusal waits for the old room, which may be out of reach for the same reason. */
const RETURN_MS = 1500;

/** @typedef {{ name?: string, computer?: string, friend?: boolean }} SeatRequest */
/** @typedef {import("../match/shapes.js").MatchState} MatchState */

/**
 * A page's place at one game after another. It keeps the address bar on the current one.
 * @template View, Event
 * @param {string} game
 * @param {import("./event_queue.js").Scene<View, Event>} scene
 */
export function createRoomClient(game, scene) {
  const queue = createEventQueue(scene);
  let room = document.body.dataset.room ?? "";
  let clockOffset = 0;
  let connection = new Connection(hear);
  if (room) connection.connect(room);
  let latest = Promise.resolve(room);
  /** @type {MatchState | null} */
  let matchState = null;
  /** @type {((matchState: MatchState) => void)[]} */
  const watchers = [];
  /** Ends the wait for the old room, after a new one was refused. */
  let returned = () => {};

  /** @param {any} message */
  function hear(message) {
    const { type, match } = message;
    if (type === "snapshot" || match) clockOffset = message.now_ms - Date.now();
    // The scene may ask how the match stands, so that comes first.
    const company = type === "snapshot" ? message : matchState;
    if (match && company) matchState = { match, seats: company.seats, yours: company.yours };
    if (type === "snapshot") {
      queue.reset(message);
      returned();
    } else if (type === "update") queue.push(message.events);
    if (match) for (const watcher of watchers) if (matchState) watcher(matchState);
  }

  /**
   * Moves to a new room. Commands go to it from now on, and wait until it exists.
   * @param {(previous: string) => Promise<{ id: string, address: string }>} create
   * @returns {Promise<string | null>} Null, or why there is no new room. The old one is then on
   *   show again, so that drawing it cannot wipe the reason off the page.
   */
  async function moveOn(create) {
    returned();
    connection.closeWhenConfirmed();
    queue.clear();
    matchState = null;
    const next = new Connection(hear);
    connection = next;
    const before = latest;
    const created = before.then(create);
    latest = created.then(({ id }) => id).catch(() => before);
    try {
      const { id, address } = await created;
      if (connection === next) {
        room = id;
        history.replaceState(history.state, "", address);
      }
      next.connect(id);
      return null;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      next.fail(reason);
      if (connection === next && room) {
        next.connect(room);
        await new Promise((wake) => {
          returned = () => wake(null);
          setTimeout(wake, RETURN_MS);
        });
      }
      return reason;
    }
  }

  return {
    /** The current room's id. It is empty until a page with no game of its own starts one. */
    get room() {
      return room;
    },

    /** How the match stands. Null in a game for one, and until the current room has answered. */
    get matchState() {
      return matchState;
    },

    /** @param {(matchState: MatchState) => void} watcher Called with each piece of news of the match. */
    watch(watcher) {
      watchers.push(watcher);
    },

    /** The time on the server's clock, in milliseconds. */
    now: () => Date.now() + clockOffset,

    /** @type {Connection["send"]} */
    send: (command, turn) => connection.send(command, turn),

    /**
     * @param {object} options
     * @param {SeatRequest[]} [seats]
     * @param {object} [match] The terms of a game between friends.
     */
    start: (options, seats, match) =>
      moveOn(() => post("/api/games", { game, options, seats, match })),

    /** @param {{ id: string, address: string }} next A room that exists already. */
    follow: (next) => moveOn(async () => next),

    /**
     * Repeats the current game, which must be over.
     * @param {Promise<unknown>} [ending] The command that ends it, if that is still on its way.
     */
    again: (ending) =>
      moveOn(async (previous) => {
        await ending;
        return post(`/api/games/${previous}/again`);
      }),
  };
}
