import { make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** @import { Board } from "./board.js" */
/** @import { Path, Place, Side } from "./messages.js" */
/** @typedef {{ kind: "best" | "played", side: Side, move: Path | null }} Arrow */

/**
 * Moves drawn over the board. Ending the turn has no arrow.
 * @param {Board} board
 */
export function createArrows(board) {
  const layer = board.root.appendChild(make("div", { class: "mf-arrows" }));
  /** @type {Arrow[]} */
  let drawn = [];

  /** @type {(side: Side, place: Place) => { x: number, y: number }} */
  function centre(side, place) {
    const box = board.markerElement(side, place, place === "off").getBoundingClientRect();
    const frame = layer.getBoundingClientRect();
    return { x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y };
  }

  /** @param {Arrow} arrow */
  function build({ kind, side, move }) {
    if (!move) return [];
    const [from, to] = [centre(side, move.origin), centre(side, move.target)];
    const route = board.routeOf(move);
    const label =
      kind === "best" ? tr("Best move: {route}", { route }) : tr("Move played: {route}", { route });
    const arrow = make("span", { "data-arrow": kind, role: "img", "aria-label": label });
    arrow.style.translate = `${from.x}px ${from.y}px`;
    arrow.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    arrow.style.width = `${Math.hypot(to.x - from.x, to.y - from.y)}px`;
    return [arrow];
  }

  const redraw = () => layer.replaceChildren(...drawn.flatMap(build));
  new ResizeObserver(redraw).observe(board.root);

  return {
    /** @param {Arrow[]} arrows */
    draw(arrows) {
      drawn = arrows;
      redraw();
    },
  };
}
