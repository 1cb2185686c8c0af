import { post, Refusal } from "/static/lib/api.js";
import { followSocket } from "./socket.js";

/** @import { Race, RaceLink } from "./messages.js" */
/** @typedef {ReturnType<typeof connectRace>} RaceClient */
/** @typedef {{ locked?: boolean, listed?: boolean, host_races?: boolean, rivals?: string[] }} Changes */

/**
 * Follows one race. Each command resolves to null once it is done, or to why it was refused.
 * @param {string} id
 * @param {(race: Race) => void} onRace Called with the whole race, whenever it may have changed.
 */
export function connectRace(id, onRace) {
  const address = `/api/races/${id}`;
  /** @type {Race | null} */
  let race = null;
  let clockOffset = 0;

  /** @param {Race} next A command's answer can arrive after a newer message on the socket. */
  function receive(next) {
    if (race && next.now_ms < race.now_ms) return;
    race = next;
    clockOffset = next.now_ms - Date.now();
    onRace(next);
  }

  followSocket(`${address}/socket`, (message) => {
    if ("racers" in message) receive(/** @type {Race} */ (message));
  });

  /** @type {(path: string, body?: object) => Promise<string | null>} */
  const command = (path, body) => refusalOf(post(`${address}/${path}`, body).then(receive));

  return {
    id,

    /** Null until the server has answered. */
    get race() {
      return race;
    },

    /** The time on the server's clock, in milliseconds. */
    now: () => Date.now() + clockOffset,

    /** @param {string} name */
    join: (name) => command("join", { name }),
    leave: () => command("leave"),
    start: () => command("start"),
    endRound: () => command("end-round"),
    endRace: () => command("end"),
    /** @param {Changes} changes */
    change: (changes) => command("settings", changes),
    /** @type {(seat: number, name: string) => Promise<string | null>} */
    rename: (seat, name) => command(`racers/${seat}/name`, { name }),
    /** @param {number} seat */
    remove: (seat) => command(`racers/${seat}/remove`),

    /** Makes the next race, whose id reaches `onRace` as `next_race`. */
    again: () =>
      refusalOf(
        post(`${address}/again`).then((/** @type {RaceLink} */ link) => {
          if (race) receive({ ...race, next_race: link.id });
        }),
      ),
  };
}

/** @param {Promise<unknown>} request Resolves to the server's reason if it refuses, or else null. */
export async function refusalOf(request) {
  try {
    await request;
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
