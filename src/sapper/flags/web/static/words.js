import { tr, trn, trp } from "/static/lib/i18n.js";
import { COLOURS, createNames, describeSquare } from "/static/lib/words.js";

/** @import { LastMove, Table, View } from "./messages.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

/** The mark of a found mine, by seat. */
const CLAIMS = "AB";

/** @type {Record<string, string>} */
const LABELS = {
  H: trp("a square", "covered"),
  "*": tr("mine nobody found"),
  0: trp("a square", "empty"),
};

/** @param {LastMove} move */
function describeOwnMove({ bomb, found, opened, corners }) {
  const square = describeSquare(corners[0]);
  if (bomb && found)
    return trn(
      "You dropped the bomb, and found {count} mine.",
      "You dropped the bomb, and found {count} mines.",
      found,
    );
  if (bomb) return tr("You dropped the bomb, and found no mines.");
  if (found) return tr("You found a mine at {square}.", { square });
  if (opened <= 1) return tr("You missed at {square}.", { square });
  return trn(
    "You hit a zero, which opened {count} square.",
    "You hit a zero, which opened {count} squares.",
    opened,
  );
}

/** @type {(name: string, move: LastMove) => string} */
function describeMoveOf(name, { bomb, found, opened, corners }) {
  const square = describeSquare(corners[0]);
  if (bomb && found)
    return trn(
      "{name} dropped the bomb, and found {count} mine.",
      "{name} dropped the bomb, and found {count} mines.",
      found,
      { name },
    );
  if (bomb) return tr("{name} dropped the bomb, and found no mines.", { name });
  if (found) return tr("{name} found a mine at {square}.", { name, square });
  if (opened <= 1) return tr("{name} missed at {square}.", { name, square });
  return trn(
    "{name} hit a zero, which opened {count} square.",
    "{name} hit a zero, which opened {count} squares.",
    opened,
    { name },
  );
}

/**
 * The sentences of a game, for the person who holds these seats.
 * @param {import("/static/lib/event_queue.js").Players} players
 */
export function createWords(players) {
  const { isYou, name, won } = createNames(players);

  return {
    name,

    /** @param {number} seat */
    isComputer: (seat) => Boolean(players.seats[seat]?.computer),

    /** @type {(seat: number, move: LastMove) => string} */
    describeMove: (seat, move) =>
      isYou(seat) ? describeOwnMove(move) : describeMoveOf(name(seat), move),

    /** @type {(seat: number, table: Table) => string} What a screen reader adds to `describeMove`. */
    spokenDetails(seat, { last, rows, scores }) {
      const move = last[seat];
      if (!move) return "";
      const [[top, left], [bottom, right]] = move.corners;
      const score = `${scores.map((found, each) => `${name(each)} ${found}`).join(", ")}.`;
      const area = tr("Rows {top} to {bottom}, columns {left} to {right}.", {
        top: top + 1,
        bottom: bottom + 1,
        left: left + 1,
        right: right + 1,
      });
      if (move.bomb) return `${area} ${score}`;
      if (move.found) return score;
      return move.opened > 1
        ? tr("At {square}.", { square: describeSquare([top, left]) })
        : tr("It shows {number}.", { number: rows[top]?.[left] ?? "" });
    },

    /** @type {(winner: number, view: View) => string} */
    result(winner, { scores, goal }) {
      const [most = 0, least = 0] = [scores[winner], scores[1 - winner]];
      if (most < goal) return won(winner);
      return isYou(winner)
        ? tr("You won, {most} to {least}.", { most, least })
        : tr("{name} won, {most} to {least}.", { name: name(winner), most, least });
    },

    /** @param {string} mark */
    label(mark) {
      const name = COLOURS[CLAIMS.indexOf(mark)];
      if (name) return tr("mine found by {name}", { name });
      return LABELS[mark] ?? tr("number {number}", { number: mark });
    },
  };
}
