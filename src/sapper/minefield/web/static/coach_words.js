// Puts the coach's chances and moves into words.
import { percent, trp } from "/static/lib/i18n.js";
import { markerOn, other } from "./places.js";

/** @import { Path, Position, Side } from "./messages.js" */

/** @type {(side: Side, chance: number) => number} The coach's chances are all south's. */
export const chanceOf = (side, chance) => (side === "south" ? chance : 1 - chance);

/** @param {number} chance Only a certainty is shown as one. */
export function formatChance(chance) {
  return percent(chance > 0 && chance < 1 ? Math.max(0.01, Math.min(0.99, chance)) : chance);
}

/** @type {(move: Path | null, position: Position) => string} As an order: "end the turn". */
export function describe(move, position) {
  if (!move) return trp("the name of a move", "end the turn");
  const { origin, target } = move;
  if (typeof target === "string") return trp("the name of a move", "bring a marker off the board");
  const face = position.board[target[0]]?.[target[1]] ?? "";
  const captures = markerOn(position, target) === other(position.turn);
  if (typeof origin === "string")
    return captures
      ? trp("the name of a move", "enter on the {face} and capture", { face })
      : trp("the name of a move", "enter on the {face}", { face });
  const faces = { old_face: position.board[origin[0]]?.[origin[1]] ?? "", face };
  const gain = (target[0] - origin[0]) * (position.turn === "south" ? -1 : 1);
  if (gain > 0)
    return captures
      ? trp(
          "the name of a move",
          "step forward from the {old_face} to the {face} and capture",
          faces,
        )
      : trp("the name of a move", "step forward from the {old_face} to the {face}", faces);
  if (gain < 0)
    return captures
      ? trp("the name of a move", "step back from the {old_face} to the {face} and capture", faces)
      : trp("the name of a move", "step back from the {old_face} to the {face}", faces);
  return captures
    ? trp(
        "the name of a move",
        "step sideways from the {old_face} to the {face} and capture",
        faces,
      )
    : trp("the name of a move", "step sideways from the {old_face} to the {face}", faces);
}
