import { post } from "./api.js";
import { Line } from "./line.js";
import { createTimeline } from "./timeline.js";

/** @typedef {{ name?: string, computer?: string }} SeatWish */

/**
 * A page's place at one game after another. It keeps the address bar on the current one.
 * @template View, Event
 * @param {string} game
 * @param {import("./timeline.js").Scene<View, Event>} scene
 */
export function createTable(game, scene) {
  const timeline = createTimeline(scene);
  let room = document.body.dataset.room ?? "";
  let clockOffset = 0;
  let line = new Line(hear);
  if (room) line.connect(room);
  let latest = Promise.resolve(room);

  /** @param {any} message */
  function hear(message) {
    if (message.type === "snapshot") {
      clockOffset = message.now_ms - Date.now();
      timeline.reset(message);
    } else if (message.type === "update") timeline.push(message.events);
  }

  /**
   * Moves to a new room. Commands go to it from now on, and wait until it exists.
   * @param {(previous: string) => Promise<{ id: string, address: string }>} create
   * @returns {Promise<string | null>} Null, or why there is no new room. The old one then returns.
   */
  async function moveOn(create) {
    line.retire();
    timeline.clear();
    const next = new Line(hear);
    line = next;
    const before = latest;
    const created = before.then(create);
    latest = created.then(({ id }) => id).catch(() => before);
    try {
      const { id, address } = await created;
      if (line === next) {
        room = id;
        history.replaceState(null, "", address);
      }
      next.connect(id);
      return null;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      next.fail(reason);
      if (line === next && room) next.connect(room);
      return reason;
    }
  }

  return {
    /** The current room's id. It is empty until a page with no game of its own starts one. */
    get room() {
      return room;
    },

    /** The time on the server's clock, in milliseconds. */
    now: () => Date.now() + clockOffset,

    /** @type {Line["send"]} */
    send: (command, turn) => line.send(command, turn),

    /**
     * @param {object} options
     * @param {SeatWish[]} [seats]
     */
    start: (options, seats) => moveOn(() => post("/api/games", { game, options, seats })),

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
