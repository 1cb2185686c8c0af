// Phrases that every game words alike.

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {import("../board/board.js").Square} square */
export const spell = ([row, col]) => `row ${row + 1}, column ${col + 1}`;

/**
 * What the seats are called, as told to whoever holds the seats `yours`.
 * @param {{ seats: import("./timeline.js").Seat[], yours: number[] }} company
 * @param {string[]} colours What each seat is called if its player gave no name.
 */
export function createNames({ seats, yours }, colours) {
  /** @param {number} seat */
  const isYou = (seat) => yours.length === 1 && yours[0] === seat;

  /** @param {number} seat */
  function name(seat) {
    if (isYou(seat)) return "You";
    return seats[seat]?.computer ? "Computer" : seats[seat]?.name || (colours[seat] ?? "");
  }

  /** @param {number} seat */
  const turnOf = (seat) => (isYou(seat) ? "Your turn" : `${name(seat)}’s turn`);

  return { isYou, name, turnOf };
}
