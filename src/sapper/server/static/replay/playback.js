import { find } from "../lib/dom.js";
import { createStepper } from "../lib/stepper.js";

/** Of a longer wait between two steps, only this much of the start and of the end is played. */
const [WAIT_START_MS, WAIT_END_MS] = [8000, 2000];
/** A hidden tab gets no frames, and must not leap ahead when it returns. */
const LONGEST_FRAME_MS = 250;

/**
 * What a playback drives.
 * @typedef {object} Display
 * @property {(step: number) => void} jump Shows a step at once.
 * @property {(step: number) => Promise<void> | void} advance
 *   Plays the step after the one on show. The clock is stopped until that is done.
 * @property {(ms: number) => void} [tick] Follows the clock.
 */

/**
 * Play, pause and speed, on top of the stepper, for any game.
 * @param {HTMLElement} root Made by the `playback` macro.
 * @param {number[]} times When each step happens.
 * @param {Display} display
 */
export function createPlayback(root, times, display) {
  const button = find("[data-plays]", HTMLButtonElement, root);
  const speeds = find("select", HTMLSelectElement, root);
  const stepper = createStepper(find(".stepper", HTMLElement, root), times.length, seek);
  const last = times.length - 1;
  let [at, ms] = [0, 0];
  /** @type {object | null} A new token for each press of Play, and null while paused. */
  let run = null;

  const speed = () => Number(speeds.value);

  /** @param {number} step */
  function seek(step) {
    [at, ms] = [step, times[step] ?? 0];
    display.jump(step);
    pause();
  }

  /** @param {object | null} next */
  function setRun(next) {
    run = next;
    button.setAttribute("aria-pressed", String(run !== null));
    // A screen reader could not keep up with every step.
    find("#status", HTMLElement).setAttribute("aria-live", run ? "off" : "polite");
    display.tick?.(ms);
  }

  const pause = () => setRun(null);

  async function play() {
    if (at === last) stepper.go(0);
    const thisRun = {};
    setRun(thisRun);
    let before = performance.now();
    while (run === thisRun && at < last) {
      await new Promise(requestAnimationFrame);
      if (run !== thisRun) return;
      const now = performance.now();
      advanceClock(Math.min(now - before, LONGEST_FRAME_MS) * speed());
      before = now;
      while (run === thisRun && (times[at + 1] ?? Infinity) <= ms) {
        stepper.mark(++at);
        const animation = display.advance(at);
        if (!animation) continue;
        await animation;
        before = performance.now();
      }
      if (run === thisRun) display.tick?.(ms);
    }
    if (run === thisRun) pause();
  }

  /** @param {number} elapsed */
  function advanceClock(elapsed) {
    ms = Math.min(ms + elapsed, times[last] ?? 0);
    if (ms > (times[at] ?? 0) + WAIT_START_MS)
      ms = Math.max(ms, (times[at + 1] ?? 0) - WAIT_END_MS);
  }

  const toggle = () => (run ? pause() : play());

  /** @param {number} direction */
  function changeSpeed(direction) {
    speeds.selectedIndex = Math.max(
      0,
      Math.min(speeds.length - 1, speeds.selectedIndex + direction),
    );
  }

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, p: toggle, "<": () => changeSpeed(-1), ">": () => changeSpeed(1) };

  button.addEventListener("click", toggle);
  addEventListener("keydown", (event) => {
    const act = keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressable = "button, select, summary, [type=checkbox]";
    if (event.key === " " && event.target instanceof Element && event.target.closest(pressable))
      return;
    event.preventDefault();
    if (!event.repeat) act();
  });

  return { go: stepper.go, speed };
}
