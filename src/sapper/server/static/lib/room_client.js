import { post, postOnce } from "./api.js";
import { Connection, randomId } from "./connection.js";
import { createEventQueue } from "./event_queue.js";

/** How long a refusal waits for the old room, which may be out of reach for the same reason. */
const RETURN_MS = 1500;

/** @import { SeatRequest, MatchTerms } from "./bodies.js" */
/** @import { Players } from "./event_queue.js" */
/** @import { MatchView, RoomLink, ServerMessage } from "./messages.js" */
/** @typedef {Players & { match: MatchView }} MatchState A match as one page sees it. */
/** @typedef {ReturnType<typeof createRoomClient>} RoomClient */

/**
 * Connects a scene to one room after another, and keeps the address bar on the current one.
 * @template View, Event
 * @param {string} game
 * @param {import("./event_queue.js").Scene<View, Event>} scene
 */
export function createRoomClient(game, scene) {
  const queue = createEventQueue(scene);
  let room = document.body.dataset.room ?? "";
  let clockOffset = 0;
  let isSolo = false;
  let connection = new Connection(onMessage);
  if (room) connection.connect(room);
  let latestRoom = Promise.resolve(room);
  /** @type {MatchState | null} */
  let matchState = null;
  /** @type {((matchState: MatchState) => void)[]} */
  const watchers = [];
  /** Ends the wait for the old room, after a new one was refused. */
  let endWait = () => {};

  /** @param {ServerMessage} message */
  function onMessage(message) {
    if (!("match" in message)) return;
    const { type, match } = message;
    isSolo = match === null;
    if (type === "snapshot" || match) clockOffset = message.now_ms - Date.now();
    // The match is updated first, because the scene may read it.
    const players = type === "snapshot" ? message : matchState;
    if (match && players) matchState = { match, seats: players.seats, yours: players.yours };
    // Only the game knows the types of its views and events.
    if (type === "snapshot") {
      queue.reset({ ...message, view: /** @type {View} */ (message.view) });
      endWait();
    } else if (type === "update") queue.push(/** @type {Event[]} */ (message.events));
    if (match) for (const watcher of watchers) if (matchState) watcher(matchState);
  }

  /**
   * Moves to a new room. Commands go to it from now on, and wait until it exists.
   * @param {(previous: string) => Promise<RoomLink>} create
   * @param {object} [request] The same as a message for the open socket, which is tried first.
   * @returns {Promise<string | null>} Null, or why there is no new room. A refusal waits until the
   *   old room is drawn again, because drawing would clear the reason from the page.
   */
  async function switchRoom(create, request) {
    endWait();
    const next = new Connection(onMessage);
    const overSocket = request && connection.handOver(next, request);
    connection.closeWhenConfirmed();
    queue.clear();
    matchState = null;
    connection = next;
    const before = latestRoom;
    const created = Promise.resolve(overSocket).then((started) => started ?? before.then(create));
    latestRoom = created.then(({ id }) => id).catch(() => before);
    try {
      const { id, address } = await created;
      if (connection === next) {
        room = id;
        history.replaceState(history.state, "", address);
      }
      if (!(await overSocket)) next.connect(id);
      return null;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      next.fail(reason);
      if (connection === next && room) {
        next.connect(room);
        await new Promise((resolve) => {
          endWait = () => resolve(null);
          setTimeout(resolve, RETURN_MS);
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

    /** Null in a game for one, and until the current room has answered. */
    get matchState() {
      return matchState;
    },

    /** @param {(matchState: MatchState) => void} watcher Called whenever the match changes. */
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
     * @param {MatchTerms} [match] The terms of a game between friends.
     * @param {boolean} [listed] Whether the lobby shows the invitation.
     */
    start: (options, seats, match, listed) =>
      switchRoom(() => post("/api/games", { game, options, seats, match, listed })),

    /** @param {object} options Starts a game for one, whose first command costs one round trip. */
    next(options) {
      const id = randomId();
      const create = () => postOnce("/api/games", id, { game, options });
      return switchRoom(create, { type: "next", id, options });
    },

    /** @param {RoomLink} next A room that exists already. */
    follow: (next) => switchRoom(async () => next),

    /**
     * Repeats the current game, which must be over.
     * @param {Promise<unknown>} [ending] The command that ends it, if that is still on its way.
     */
    again(ending) {
      const id = randomId();
      /** @param {string} previous */
      const create = async (previous) => {
        await ending;
        return postOnce(`/api/games/${previous}/again`, id);
      };
      return switchRoom(create, isSolo ? { type: "again", id } : undefined);
    },
  };
}
