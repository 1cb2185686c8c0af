// Phrases that all games share.

/** What each seat of a game for two is called if its player gave no name. */
export const COLOURS = ["Blue", "Amber"];

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {import("../board/board.js").Square} square */
export const describeSquare = ([row, col]) => `row ${row + 1}, column ${col + 1}`;

/** @param {string} name Ignores case, spacing and Unicode variants. */
const normalised = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/**
 * What a person's name could be mistaken for, if anything.
 * @param {string[]} names By seat. A seat with no name has "".
 * @param {number} seat
 * @returns {"reserved" | "colour" | "same" | null}
 */
export function nameClash(names, seat) {
  const name = normalised(names[seat] ?? "");
  if (!name || name === normalised(COLOURS[seat] ?? "")) return null;
  if (name === "you" || name === "computer") return "reserved";
  if (name === normalised(COLOURS[1 - seat] ?? "")) return "colour";
  return name === normalised(names[1 - seat] ?? "") ? "same" : null;
}

/**
 * What the seats are called, as told to whoever holds the seats `yours`.
 * @param {import("./event_queue.js").Players} players
 */
export function createNames({ seats, yours }) {
  /** @param {number} seat */
  const isYou = (seat) => yours.length === 1 && yours[0] === seat;

  const given = seats.map((it) => (it.computer ? "Computer" : (it.name ?? "")));

  /** @param {number} seat A name that could mislead is followed by its colour. */
  function name(seat) {
    if (isYou(seat)) return "You";
    const [own, colour = ""] = [given[seat], COLOURS[seat]];
    if (!own) return colour;
    const misleads = seats[seat]?.computer ? seats[1 - seat]?.computer : nameClash(given, seat);
    return misleads ? `${own} (${colour})` : own;
  }

  /** @param {number} seat */
  const turnOf = (seat) => (isYou(seat) ? "Your turn" : `${name(seat)}’s turn`);

  return { isYou, name, turnOf };
}
