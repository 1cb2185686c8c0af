import { COLOURS, counted, createNames, describeSquare } from "/static/lib/words.js";

/** @import { LastMove, Table, View } from "./messages.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

/** The mark of a found mine, by seat. */
const CLAIMS = "AB";

/**
 * The sentences of a game, for the person who holds these seats.
 * @param {import("/static/lib/event_queue.js").Players} players
 */
export function createWords(players) {
  const { name } = createNames(players);

  /** @param {LastMove} move */
  function outcome({ bomb, found, opened, corners: [square] }) {
    const place = describeSquare(square);
    if (bomb) return `dropped the bomb, and found ${found ? counted(found, "mine") : "no mines"}`;
    if (found) return `found a mine at ${place}`;
    return opened > 1 ? `hit a zero, which opened ${opened} squares` : `missed at ${place}`;
  }

  return {
    name,

    /** @type {(seat: number, move: LastMove) => string} */
    describeMove: (seat, move) => `${name(seat)} ${outcome(move)}.`,

    /** @type {(seat: number, table: Table) => string} What a screen reader adds to `describeMove`. */
    spokenDetails(seat, { last, rows, scores }) {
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
      return { H: "covered", "*": "mine nobody found", 0: "empty" }[mark] ?? `number ${mark}`;
    },
  };
}
