// What the server sends for a puzzle. docs/programmers/protocol.md describes each key.

/** @typedef {import("/static/board/board.js").Square} Square */
/** @typedef {"*" | "x" | "."} Mark */

/**
 * @typedef {object} View
 * @property {"mines" | "lights"} puzzle
 * @property {number} width
 * @property {number} height
 * @property {string | null} difficulty
 * @property {string | null} day
 * @property {string[] | null} rows
 * @property {number | null} total
 * @property {string | null} game_id
 * @property {string[]} marks
 * @property {number} placed
 * @property {Square[]} broken
 * @property {Square[]} met
 * @property {Square[]} lit
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} solved
 */

/** @typedef {{ kind: string, table: View }} Shown */
/** @typedef {"because" | "place" | "rule_out" | "wrong"} Role */
/** @typedef {{ words: string } & Record<Role, Square[]>} Hint */

export {};
