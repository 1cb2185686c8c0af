import { counted, createNames, describeSquare } from "/static/lib/words.js";
import { CLAIMS, COVERED } from "./shapes.js";

/** @import { LastMove, Shown, Snapshot, View } from "./shapes.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

export const COLOURS = ["Blue", "Amber"];

/**
 * The sentences of a game, for the person who holds these seats.
 * @param {Pick<Snapshot, "seats" | "yours">} snapshot
 */
export function createWords(snapshot) {
  const { name, turnOf } = createNames(snapshot, COLOURS);

  /** @param {LastMove} move */
  function deed({ bomb, found, opened, corners: [square] }) {
    const place = describeSquare(square);
    if (bomb) return `dropped the bomb, and found ${found ? counted(found, "mine") : "no mines"}`;
    if (found) return `found a mine at ${place}`;
    return opened > 1 ? `hit a zero, which opened ${opened} squares` : `missed at ${place}`;
  }

  return {
    name,
    turnOf,

    /** @type {(seat: number, move: LastMove) => string} */
    tell: (seat, move) => `${name(seat)} ${deed(move)}.`,

    /** @type {(seat: number, table: Shown["table"]) => string} What the eye takes from the board. */
    unseen(seat, { last, rows, scores }) {
      const move = last[seat];
      if (!move) return "";
      const [[top, left], [bottom, right]] = move.corners;
      const score = `${scores.map((found, each) => `${name(each)} ${found}`).join(", ")}.`;
      const area = `Rows ${top + 1} to ${bottom + 1}, columns ${left + 1} to ${right + 1}.`;
      if (move.bomb) return `${area} ${score}`;
      if (move.found) return score;
      return move.opened > 1
        ? `At ${describeSquare([top, left])}.`
        : `It shows ${rows[top]?.[left]}.`;
    },

    /** @type {(winner: number, view: View) => string} */
    result(winner, { scores, goal }) {
      const [most = 0, least] = [scores[winner], scores[1 - winner]];
      return most >= goal ? `${name(winner)} won, ${most} to ${least}.` : `${name(winner)} won.`;
    },

    /** @param {string} mark */
    label(mark) {
      if (CLAIMS.includes(mark)) return `mine found by ${COLOURS[CLAIMS.indexOf(mark)]}`;
      return (
        { [COVERED]: "covered", "*": "mine nobody found", 0: "empty" }[mark] ?? `number ${mark}`
      );
    },
  };
}
