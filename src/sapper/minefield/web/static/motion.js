import { make } from "/static/lib/dom.js";

/** @import { Side } from "./messages.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Animations in the play area. Times are in milliseconds at normal speed.
 * @param {HTMLElement} area
 * @param {() => number} durationScale How long things take: 1 is normal, and 0 is no time at all.
 */
export function createMotion(area, durationScale) {
  /** @type {Set<Animation>} */
  const running = new Set();
  /** @type {Set<number>} */
  const timers = new Set();
  const moving = () => durationScale() > 0 && !reducedMotion.matches;

  /** @type {(ms: number) => Promise<void>} */
  const wait = (ms) =>
    new Promise((resolve) => {
      // A hidden tab gets one timer a second, and would fall behind the game.
      if (durationScale() === 0 || document.hidden) return resolve();
      const timer = setTimeout(() => {
        timers.delete(timer);
        resolve();
      }, ms * durationScale());
      timers.add(timer);
    });

  /** @type {(element: Element, frames: PropertyIndexedKeyframes, ms: number) => Promise<void>} */
  function run(element, frames, ms) {
    if (moving()) {
      const animation = element.animate(frames, {
        duration: ms * durationScale(),
        easing: "ease-out",
      });
      running.add(animation);
      animation.onfinish = () => running.delete(animation);
    }
    return wait(ms);
  }

  /** @param {Element} element */
  function centre(element) {
    const [box, frame] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
    const size = box.width;
    return { x: box.x + size / 2 - frame.x, y: box.y + box.height / 2 - frame.y, size };
  }

  /** @type {(sprite: HTMLElement, frames: PropertyIndexedKeyframes, ms: number) => Promise<void>} */
  async function animateSprite(sprite, frames, ms) {
    // Seen only while it is animated, so that it never shows in the area's corner.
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
      const width = area.appendChild(token).offsetWidth;
      const lift = Math.hypot(end.x - start.x, end.y - start.y) / 6;
      const top = `${(start.x + end.x) / 2}px ${(start.y + end.y) / 2 - lift}px`;
      const translate = [`${start.x}px ${start.y}px`, top, `${end.x}px ${end.y}px`];
      const scale = [start.size / width, 1.15, end.size / width].map(String);
      return animateSprite(token, { translate, scale }, ms);
    },

    /** @type {(cell: Element, ms: number) => Promise<void>} */
    burst(cell, ms) {
      if (!moving()) return wait(ms);
      const { x, y } = centre(cell);
      const flash = area.appendChild(make("span", { class: "mf-flying mf-blast" }));
      flash.style.translate = `${x}px ${y}px`;
      return animateSprite(flash, { scale: ["0.5", "1.5", "1.7"], opacity: [1, 1, 0] }, ms);
    },

    /** @type {(die: Element, ms: number) => Promise<void>} */
    tumble: (die, ms) =>
      run(die, { rotate: ["-300deg", "12deg", "0deg"], scale: ["0.45", "1.12", "1"] }, ms),

    /** Pending waits never resolve, which abandons the rest of their animations. */
    stop() {
      for (const timer of timers) clearTimeout(timer);
      for (const animation of running) animation.cancel();
      for (const sprite of area.querySelectorAll(".mf-flying")) sprite.remove();
      timers.clear();
      running.clear();
    },
  };
}
