// Commands that the server has not confirmed, kept in sessionStorage to survive a reload.
// They are keyed by room and seats, so that they are never played for another player.

/** @typedef {[id: string, text: string]} Unsent */
/** @typedef {number[] | null} Seats Null in a room that was just made, and has not answered. */

/** @param {string} room */
const prefixOf = (room) => `sapper.unsent.${room}.`;

/** @type {(room: string, seats: Seats) => string} */
const keyOf = (room, seats) => prefixOf(room) + (seats?.join("-") ?? "new");

/** @type {(key: string) => Unsent[]} */
function read(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "[]").filter(Array.isArray);
  } catch {
    return [];
  }
}

/** @type {(key: string, commands: Unsent[]) => void} */
function write(key, commands) {
  try {
    if (commands.length) sessionStorage.setItem(key, JSON.stringify(commands));
    else sessionStorage.removeItem(key);
  } catch {
    // Storage is switched off or full: the commands last as long as the page.
  }
}

/** @type {(room: string, seats: Seats, command: Unsent) => void} */
export function keepUnsent(room, seats, command) {
  const key = keyOf(room, seats);
  const kept = read(key);
  if (!kept.some(([id]) => id === command[0])) write(key, [...kept, command]);
}

/** @type {(room: string, seats: Seats, id: string) => void} */
export function forgetUnsent(room, seats, id) {
  for (const key of [keyOf(room, null), keyOf(room, seats)]) {
    const others = read(key).filter(([kept]) => kept !== id);
    write(key, others);
  }
}

/** @type {(room: string, seats: number[]) => Unsent[]} Oldest first. A spectator has none. */
export function unsentOf(room, seats) {
  return seats.length ? [...read(keyOf(room, null)), ...read(keyOf(room, seats))] : [];
}

/** @param {string} room For any seats. */
export function hasUnsent(room) {
  try {
    return Object.keys(sessionStorage).some((key) => key.startsWith(prefixOf(room)));
  } catch {
    return false;
  }
}
