import { make } from "../lib/dom.js";
import { percent } from "../lib/i18n.js";

/**
 * One seat's chance, step by step: its colour fills the graph from below. A press picks a step.
 * @param {HTMLElement} root
 * @param {number} seat
 * @param {{ chance: number, marked: boolean }[]} steps
 * @param {(step: number) => void} pick
 */
export function createGraph(root, seat, steps, pick) {
  const last = Math.max(1, steps.length - 1);
  /** @param {number} step */
  const left = (step) => `${(step / last) * 100}%`;
  /** @param {number} step */
  const top = (step) => `${(1 - (steps[step]?.chance ?? 0)) * 100}%`;

  const area = make("span", { class: "review-graph-area" });
  const outline = steps.map((_, step) => `${left(step)} ${top(step)}`);
  area.style.clipPath = `polygon(0 100%, ${outline.join(", ")}, 100% 100%)`;
  const dots = steps.flatMap(({ marked }, step) => {
    if (!marked) return [];
    const dot = make("span", { class: "review-graph-dot" });
    Object.assign(dot.style, { left: left(step), top: top(step) });
    return [dot];
  });
  const ticks = [1, 0.5, 0].map((tick) => make("small", {}, percent(tick)));
  const cursor = make("span", { class: "review-graph-cursor" });
  root.dataset.seat = String(seat);
  root.replaceChildren(area, ...ticks, cursor, ...dots);

  /** @param {MouseEvent} event */
  function point({ clientX }) {
    const box = root.getBoundingClientRect();
    pick(Math.round(((clientX - box.x) / box.width) * last));
  }

  root.addEventListener("click", point);
  root.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) point(event);
  });

  return {
    /** @param {number} step */
    mark(step) {
      cursor.style.left = left(step);
    },
  };
}
