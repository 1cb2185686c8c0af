// What the server sends for Flags. docs/programmers/protocol.md describes each key.

/** @typedef {import("/static/board/board.js").Square} Square */
/** @typedef {[topLeft: Square, bottomRight: Square]} Corners */
/** @typedef {{ bomb: boolean, corners: Corners, opened: number, found: number }} LastMove */

/**
 * @typedef {object} Table
 * @property {string[]} rows
 * @property {number[]} scores
 * @property {boolean[]} bombs
 * @property {(string | null)[]} no_bomb
 * @property {(LastMove | null)[]} last
 * @property {number} mover
 * @property {number} turn
 * @property {number | null} winner
 */

/** @typedef {Record<"rows" | "cols", [first: number, last: number][]>} Reach */
/** @typedef {Table & { width: number, height: number, mines: number, goal: number, reach: Reach }} View */
/** @typedef {{ kind: string, seat: number, table: Table }} Shown */
/** @typedef {import("/static/lib/event_queue.js").Snapshot<View>} Snapshot */

export const SEATS = [0, 1];
export const COVERED = "H";
/** The mark of a found mine, by seat. */
export const CLAIMS = "AB";
