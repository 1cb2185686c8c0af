import { make } from "/static/lib/dom.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Sample } from "/static/replay/replay_data.js" */
/** @import { ReviewedClick } from "./messages.js" */

const SVG = "http://www.w3.org/2000/svg";
const TRAIL_MS = 1500;
/** After a longer gap the pointer had rested, or was a finger, so it does not glide. */
const GLIDE_MS = 120;

/**
 * Draws the pointer, its recent path and the verdicts over a board that has its shape.
 * @param {Board} board
 * @param {Sample[]} path
 */
export function createPointerOverlay(board, path) {
  const { width, height } = board.shape;
  const drawing = document.createElementNS(SVG, "svg");
  const line = document.createElementNS(SVG, "polyline");
  const pointer = make("i", { class: "replay-pointer" });
  const ring = make("i", { class: "replay-click" });
  const marks = make("div");
  /** @type {[step: number, mark: HTMLElement][]} */
  let marked = [];
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.append(line);
  board.element.append(
    make("div", { class: "pointer-overlay", "aria-hidden": "true" }, marks, ring, drawing, pointer),
  );

  /** @type {(element: HTMLElement, x: number, y: number) => void} */
  function place(element, x, y) {
    element.style.setProperty("--x", `${(100 * x) / width}%`);
    element.style.setProperty("--y", `${(100 * y) / height}%`);
  }

  /** @param {number} ms How many samples there are up to this time. */
  function countUntil(ms) {
    let [low, high] = [0, path.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((path[middle]?.[0] ?? 0) <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  return {
    /** @param {number} ms */
    follow(ms) {
      const count = countUntil(ms);
      const [latest, next] = [path[count - 1], path[count]];
      const points = path.slice(countUntil(ms - TRAIL_MS), count).map(([, x, y]) => [x, y]);
      pointer.hidden = !latest;
      if (latest) {
        const [since, x, y] = latest;
        const [until, toX, toY] = next && next[0] - since <= GLIDE_MS ? next : [Infinity, x, y];
        const share = (ms - since) / (until - since);
        const [nowX, nowY] = [x + (toX - x) * share, y + (toY - y) * share];
        place(pointer, nowX, nowY);
        points.push([nowX, nowY]);
      }
      line.setAttribute("points", points.join(" "));
    },

    /** @param {ReviewedClick[]} clicks Each gets a badge on its square. */
    setClicks(clicks) {
      marked = clicks.map(({ step, kind, square: [row, col] }) => {
        const mark = make("i", { class: "verdict", "data-kind": kind });
        place(mark, col + 1, row);
        return [step, mark];
      });
      marks.replaceChildren(...marked.map(([, mark]) => mark));
    },

    /** @type {(step: number, click: ReviewedClick | undefined) => void} */
    show(step, click) {
      for (const [at, mark] of marked) mark.toggleAttribute("hidden", at > step);
      ring.hidden = !click;
      if (click) place(ring, click.square[1], click.square[0]);
    },
  };
}
