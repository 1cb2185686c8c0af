// Phrases that all games share.
import { tr, trp } from "./i18n.js";

/** What each seat of a game for two is called if its player gave no name. */
export const COLOURS = [trp("a player's name", "Blue"), trp("a player's name", "Amber")];
const YOU = trp("a label in place of one's own name", "You");
const COMPUTER = trp("a player's name", "Computer");

/** @param {import("../board/board.js").Square} square */
export const describeSquare = ([row, col]) =>
  tr("row {row}, column {column}", { row: row + 1, column: col + 1 });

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
  if (["You", "Computer", YOU, COMPUTER].map(normalised).includes(name)) return "reserved";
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

  const given = seats.map((it) => (it.computer ? COMPUTER : (it.name ?? "")));

  /**
   * A name that could mislead is followed by its colour. "You" is only a label: verbs and cases
   * change with it, so where `isYou` holds, a sentence needs a message of its own.
   * @param {number} seat
   */
  function name(seat) {
    if (isYou(seat)) return YOU;
    const [own, colour = ""] = [given[seat], COLOURS[seat]];
    if (!own) return colour;
    const misleads = seats[seat]?.computer ? seats[1 - seat]?.computer : nameClash(given, seat);
    return misleads ? `${own} (${colour})` : own;
  }

  /** @param {number} seat */
  const turnOf = (seat) =>
    isYou(seat) ? tr("Your turn") : tr("{name}’s turn", { name: name(seat) });

  /** @param {number} seat */
  const won = (seat) => (isYou(seat) ? tr("You won.") : tr("{name} won.", { name: name(seat) }));

  return { isYou, name, turnOf, won };
}
