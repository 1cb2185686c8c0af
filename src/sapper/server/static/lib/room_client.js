import { post } from "./api.js";
import { Connection } from "./connection.js";
import { createTimeline } from "./timeline.js";

/** How long a refusal waits for the old room, which may be out of reach for the same reason. */
const RETURN_MS = 1500;

/** @typedef {{ name?: string, computer?: string, friend?: boolean }} SeatRequest */
/** @typedef {import("../match/shapes.js").Standing} Standing */

/**
 * A page's place at one game after another. It keeps the address bar on the current one.
 * @template View, Event
 * @param {string} game
 * @param {import("./timeline.js").Scene<View, Event>} scene
 */
export function createRoomClient(game, scene) {
  const timeline = createTimeline(scene);
  let room = document.body.dataset.room ?? "";
  let clockOffset = 0;
  let line = new Connection(hear);
  if (room) line.connect(room);
  let latest = Promise.resolve(room);
  /** @type {Standing | null} */
  let standing = null;
  /** @type {((standing: Standing) => void)[]} */
  const watchers = [];
  /** Ends the wait for the old room, after a new one was refused. */
  let returned = () => {};

  /** @param {any} message */
  function hear(message) {
    const { type, match } = message;
    if (type === "snapshot" || match) clockOffset = message.now_ms - Date.now();
    // The scene may ask how the match stands, so that comes first.
    const company = type === "snapshot" ? message : standing;
    if (match && company) standing = { match, seats: company.seats, yours: company.yours };
    if (type === "snapshot") {
      timeline.reset(message);
      returned();
    } else if (type === "update") timeline.push(message.events);
    if (match) for (const watcher of watchers) if (standing) watcher(standing);
  }

  /**
   * Moves to a new room. Commands go to it from now on, and wait until it exists.
   * @param {(previous: string) => Promise<{ id: string, address: string }>} create
   * @returns {Promise<string | null>} Null, or why there is no new room. The old one is then on
   *   show again, so that drawing it cannot wipe the reason off the page.
   */
  async function moveOn(create) {
    returned();
    line.retire();
    timeline.clear();
    standing = null;
    const next = new Connection(hear);
    line = next;
    const before = latest;
    const created = before.then(create);
    latest = created.then(({ id }) => id).catch(() => before);
    try {
      const { id, address } = await created;
      if (line === next) {
        room = id;
        history.replaceState(history.state, "", address);
      }
      next.connect(id);
      return null;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      next.fail(reason);
      if (line === next && room) {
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
    get standing() {
      return standing;
    },

    /** @param {(standing: Standing) => void} watcher Called with each piece of news of the match. */
    watch(watcher) {
      watchers.push(watcher);
    },

    /** The time on the server's clock, in milliseconds. */
    now: () => Date.now() + clockOffset,

    /** @type {Connection["send"]} */
    send: (command, turn) => line.send(command, turn),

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
