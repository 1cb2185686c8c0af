import { find, setText } from "/static/lib/dom.js";

/** @typedef {{ stones: number, mover: number, turn: number, winner: number | null }} View */

/** @param {{ view: View }} snapshot */
export function draw({ view }) {
  setText(find("#stones", HTMLElement), `Stones left: ${view.stones}`);
}
