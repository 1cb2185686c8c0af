import { post, Refusal } from "../lib/api.js";

/** The step at which the page was left to play on, if Back has returned to it. Otherwise the first. */
export const stepLeftAt = () => Number(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? 0);

/**
 * Makes a function that starts a game against the computer from a step, and goes to it.
 * It ignores calls while a game is on its way, so that a double tap makes only one.
 * @param {string} room
 * @param {(sentence: string) => void} showRefusal
 */
export function createPlayOn(room, showRefusal) {
  let starting = false;
  // Back can restore the page just as it was left.
  addEventListener("pageshow", () => (starting = false));

  return async (/** @type {number} */ step, /** @type {number} */ seat) => {
    if (starting) return;
    starting = true;
    try {
      const { address } = await post(`/api/games/${room}/play-on`, { step, seat });
      history.replaceState(history.state, "", `#step-${step}`);
      location.assign(address);
    } catch (error) {
      starting = false;
      if (!(error instanceof Refusal)) throw error;
      showRefusal(error.message);
    }
  };
}
