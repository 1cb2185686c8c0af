// What the server sends (see sapper/minefield/view.py), and the few words needed to read it.

/** @typedef {"south" | "north"} Side */
/** @typedef {[row: number, col: number]} Square */
/** @typedef {Square | "home" | "off"} Place */
/** @typedef {{ place: Place, side?: Side }} Spot A square, or a tray of one side. */
/** @typedef {{ origin: Place, target: Place, captures: boolean, gains: boolean }} Move */
/** @typedef {{ face: number, active: boolean, rerolled: boolean, missed: boolean }} Die */

/**
 * @typedef {object} Position
 * @property {number[][]} board
 * @property {Square[]} frozen
 * @property {Record<Side, Square[]>} markers
 * @property {Record<Side, number>} home
 * @property {Record<Side, number>} off
 * @property {Side} turn
 * @property {number} goal
 */

/**
 * @typedef {object} Table
 * @property {Position} position
 * @property {Die[]} dice
 * @property {Move[]} moves
 * @property {number | null} detonator
 * @property {Square[]} craters
 * @property {number} round
 * @property {number} turn
 * @property {Side | null} winner
 * @property {import("./fairness.js").Seal} seal
 * @property {string | null} seed Revealed when the game is over.
 */

/**
 * @typedef {{ kind: "moved", side: Side, origin: Place, target: Place, slot: number, face: number,
 *   sent_to: Place | null, gain: number, shifted: boolean }} Moved
 * @typedef {{ kind: "detonated", face: number, squares: Square[],
 *   sent_home: [Side, Square][] }} Detonated
 * @typedef {Moved | Detonated | { kind: "laid", board: number[][] }
 *   | { kind: "rolled", side: Side, faces: number[] }
 *   | { kind: "set_aside", side: Side, slots: number[], faces: number[] }
 *   | { kind: "rerolled", side: Side, slot: number, face: number }
 *   | { kind: "turn_ended", side: Side, why: "stopped" | "no_move" | "no_dice" }
 *   | { kind: "refilled", squares: Square[], faces: number[] }
 *   | { kind: "won", side: Side }} Told
 */

/** @typedef {Told & { table: Table }} Shown */
/** @typedef {Table & { log: Told[] }} View */
/** @typedef {import("/static/lib/event_queue.js").Snapshot<View>} Snapshot */
/** @typedef {import("/static/match/shapes.js").Match["result"]} Result */

/** @type {[Side, Side]} In the order of the seats. */
export const SIDES = ["south", "north"];

/** @param {Side} side */
export const other = (side) => (side === "south" ? "north" : "south");

/** @type {(one: Place | null, another: Place | null) => boolean} */
export const same = (one, another) => String(one) === String(another);

/** @type {(places: Place[], place: Place) => boolean} */
export const among = (places, place) => places.some((it) => same(it, place));

/** @type {(position: Position, place: Place) => Side | undefined} */
export const markerOn = (position, place) =>
  SIDES.find((side) => among(position.markers[side], place));
