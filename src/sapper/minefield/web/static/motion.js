import { make } from "/static/lib/dom.js";

/** @import { Side } from "./shapes.js" */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Movement on and above the table. Times are in milliseconds at normal speed.
 * @param {HTMLElement} table
 * @param {() => number} pace How long things take: 1 is normal, and 0 is no time at all.
 */
export function createMotion(table, pace) {
  /** @type {Set<Animation>} */
  const running = new Set();
  /** @type {Set<number>} */
  const timers = new Set();
  const moving = () => pace() > 0 && !calm.matches;

  /** @type {(ms: number) => Promise<void>} */
  const wait = (ms) =>
    new Promise((wake) => {
      // A hidden tab gets one timer a second, and would fall behind the game.
      if (pace() === 0 || document.hidden) return wake();
      const timer = setTimeout(() => {
        timers.delete(timer);
        wake();
      }, ms * pace());
      timers.add(timer);
    });

  /** @type {(element: Element, frames: PropertyIndexedKeyframes, ms: number) => Promise<void>} */
  function run(element, frames, ms) {
    if (moving()) {
      const animation = element.animate(frames, { duration: ms * pace(), easing: "ease-out" });
      running.add(animation);
      animation.onfinish = () => running.delete(animation);
    }
    return wait(ms);
  }

  /** @param {Element} element */
  function centre(element) {
    const [box, frame] = [element.getBoundingClientRect(), table.getBoundingClientRect()];
    const size = box.width;
    return { x: box.x + size / 2 - frame.x, y: box.y + box.height / 2 - frame.y, size };
  }

  /** @type {(sprite: HTMLElement, frames: PropertyIndexedKeyframes, ms: number) => Promise<void>} */
  async function above(sprite, frames, ms) {
    // Seen only while it is animated, so that it never shows in the table's corner.
    sprite.style.opacity = "0";
    await run(sprite, { opacity: [1, 1], ...frames }, ms);
    sprite.remove();
  }

  return {
    wait,
    run,
    moving,

    /** @type {(side: Side, from: Element, to: Element, ms: number) => Promise<void>} */
    fly(side, from, to, ms) {
      if (!moving()) return wait(ms);
      const [start, end] = [centre(from), centre(to)];
      const token = make("span", { class: "mf-flying mf-token", "data-marker": side });
      const width = table.appendChild(token).offsetWidth;
      const lift = Math.hypot(end.x - start.x, end.y - start.y) / 6;
      const top = `${(start.x + end.x) / 2}px ${(start.y + end.y) / 2 - lift}px`;
      const translate = [`${start.x}px ${start.y}px`, top, `${end.x}px ${end.y}px`];
      const scale = [start.size / width, 1.15, end.size / width].map(String);
      return above(token, { translate, scale }, ms);
    },

    /** @type {(cell: Element, ms: number) => Promise<void>} */
    burst(cell, ms) {
      if (!moving()) return wait(ms);
      const { x, y } = centre(cell);
      const flash = table.appendChild(make("span", { class: "mf-flying mf-blast" }));
      flash.style.translate = `${x}px ${y}px`;
      return above(flash, { scale: ["0.5", "1.5", "1.7"], opacity: [1, 1, 0] }, ms);
    },

    /** @type {(die: Element, ms: number) => Promise<void>} */
    tumble: (die, ms) =>
      run(die, { rotate: ["-300deg", "12deg", "0deg"], scale: ["0.45", "1.12", "1"] }, ms),

    /** Whatever is waiting never wakes, which abandons the rest of its animation. */
    stop() {
      for (const timer of timers) clearTimeout(timer);
      for (const animation of running) animation.cancel();
      for (const sprite of table.querySelectorAll(".mf-flying")) sprite.remove();
      timers.clear();
      running.clear();
    },
  };
}
