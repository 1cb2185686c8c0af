/** @import { Shape } from "./board.js" */

/** How much larger the squares must become for a turn to be worth it. */
const LEAST_GAIN = 1.2;

/**
 * Whether a board fits the window better with its rows running down the screen. It measures the
 * window, not the space left for the board, so that a hint or a result never turns a board.
 * @param {Shape} shape
 * @param {number} ample The side of a square at which a board is left as it is.
 */
export function fitsBetterTurned({ width, height }, ample) {
  const { clientWidth, clientHeight } = document.documentElement;
  const unturned = Math.min(clientWidth / width, clientHeight / height);
  const turned = Math.min(clientWidth / height, clientHeight / width);
  return unturned < ample && turned >= unturned * LEAST_GAIN;
}

/**
 * Follows touch events, because pointer events end as soon as a finger starts to scroll.
 * @param {HTMLElement} element
 * @param {() => void} onLifted Called when the last finger has left the screen.
 * @returns {() => boolean} Whether a finger is down.
 */
export function watchTouches(element, onLifted) {
  let touched = false;
  element.addEventListener("touchstart", () => (touched = true), { passive: true });
  for (const type of /** @type {const} */ (["touchend", "touchcancel"])) {
    addEventListener(type, ({ touches }) => {
      if (!touched || touches.length > 0) return;
      touched = false;
      onLifted();
    });
  }
  return () => touched;
}
