// Puts the coach's chances and moves into words.
import { markerOn, other } from "./places.js";

/** @import { Path, Position, Side } from "./messages.js" */

/** @type {(side: Side, chance: number) => number} The coach's chances are all south's. */
export const chanceOf = (side, chance) => (side === "south" ? chance : 1 - chance);

/** @param {number} chance Only a certainty is shown as one. */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  return `${chance > 0 && chance < 1 ? Math.max(1, Math.min(99, rounded)) : rounded}%`;
}

/** @type {(move: Path | null, position: Position) => string} As an order: "end the turn". */
export function describe(move, position) {
  if (!move) return "end the turn";
  const { origin, target } = move;
  if (typeof target === "string") return "bring a marker off the board";
  const face = position.board[target[0]]?.[target[1]];
  const captures = markerOn(position, target) === other(position.turn) ? " and capture" : "";
  if (typeof origin === "string") return `enter on the ${face}${captures}`;
  const gain = (target[0] - origin[0]) * (position.turn === "south" ? -1 : 1);
  const way = gain > 0 ? "forward" : gain < 0 ? "back" : "sideways";
  return `step ${way} from the ${position.board[origin[0]]?.[origin[1]]} to the ${face}${captures}`;
}
