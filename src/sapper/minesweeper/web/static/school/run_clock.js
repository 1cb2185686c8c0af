import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

const LOW_SECONDS = 30;

/**
 * Counts down from the time that the server last gave.
 * @param {() => void} onZero
 */
export function createRunClock(onZero) {
  const face = find("#clock", HTMLElement);
  let [endsAt, timer] = [0, 0];

  function tick() {
    const left = Math.max(endsAt - performance.now(), 0);
    const seconds = Math.ceil(left / 1000);
    setText(face, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    const low = seconds <= LOW_SECONDS;
    if (low && seconds && !face.hasAttribute("data-low"))
      announce(tr("Seconds left: {seconds}", { seconds }));
    face.toggleAttribute("data-low", low);
    timer = setTimeout(left ? tick : onZero, left % 1000);
  }

  return {
    /** @param {number} leftMs */
    set(leftMs) {
      clearTimeout(timer);
      endsAt = performance.now() + leftMs;
      tick();
    },
    stop: () => clearTimeout(timer),
  };
}
