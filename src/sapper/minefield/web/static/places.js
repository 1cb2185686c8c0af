// Helpers for the sides and places of a Minefield position.

/** @import { LogEntry, Place, Position, Side, TableAfter } from "./messages.js" */
/** @typedef {{ place: Place, side?: Side }} Spot A square, or a tray of one side. */
/** @typedef {LogEntry & TableAfter} Shown An event to animate. */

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
