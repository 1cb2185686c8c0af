import { find } from "../lib/dom.js";
import { createStepper } from "../lib/stepper.js";

/** Of a longer wait between two steps, only this much of the start and of the end is played. */
const [WAIT_START_MS, WAIT_END_MS] = [8000, 2000];
/** A hidden tab gets no frames, and must not leap ahead when it returns. */
const LONGEST_FRAME_MS = 250;

/**
 * What a playback drives.
 * @typedef {object} Screen
 * @property {(step: number) => void} jump Shows a step at once.
 * @property {(step: number) => Promise<void> | void} advance
 *   Plays the step after the one on show. The clock stands until that is done.
 * @property {(ms: number) => void} [tick] Follows the clock.
 */

/**
 * Play, pause and speed, on top of the stepper, for any game.
 * @param {HTMLElement} root Made by the `playback` macro.
 * @param {number[]} times When each step happens.
 * @param {Screen} screen
 */
export function createPlayback(root, times, screen) {
  const button = find("[data-plays]", HTMLButtonElement, root);
  const speeds = find("select", HTMLSelectElement, root);
  const stepper = createStepper(find(".stepper", HTMLElement, root), times.length, seek);
  const last = times.length - 1;
  let [at, ms] = [0, 0];
  /** @type {object | null} Stands for the current spell of playing. */
  let spell = null;

  const speed = () => Number(speeds.value);

  /** @param {number} step */
  function seek(step) {
    [at, ms] = [step, times[step] ?? 0];
    screen.jump(step);
    pause();
  }

  /** @param {object | null} next */
  function enter(next) {
    spell = next;
    button.setAttribute("aria-pressed", String(spell !== null));
    // A screen reader could not keep up with every step.
    find("#status", HTMLElement).setAttribute("aria-live", spell ? "off" : "polite");
    screen.tick?.(ms);
  }

  const pause = () => enter(null);

  async function play() {
    if (at === last) stepper.go(0);
    const mine = {};
    enter(mine);
    let before = performance.now();
    while (spell === mine && at < last) {
      await new Promise(requestAnimationFrame);
      if (spell !== mine) return;
      const now = performance.now();
      pass(Math.min(now - before, LONGEST_FRAME_MS) * speed());
      before = now;
      while (spell === mine && (times[at + 1] ?? Infinity) <= ms) {
        stepper.mark(++at);
        const animation = screen.advance(at);
        if (!animation) continue;
        await animation;
        before = performance.now();
      }
      if (spell === mine) screen.tick?.(ms);
    }
    if (spell === mine) pause();
  }

  /** @param {number} elapsed */
  function pass(elapsed) {
    ms = Math.min(ms + elapsed, times[last] ?? 0);
    if (ms > (times[at] ?? 0) + WAIT_START_MS)
      ms = Math.max(ms, (times[at + 1] ?? 0) - WAIT_END_MS);
  }

  const toggle = () => (spell ? pause() : play());

  /** @param {number} way */
  function shift(way) {
    speeds.selectedIndex = Math.max(0, Math.min(speeds.length - 1, speeds.selectedIndex + way));
  }

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, p: toggle, "<": () => shift(-1), ">": () => shift(1) };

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
