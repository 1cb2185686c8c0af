// From buttons and fingers to what the player means. It is pure: pointer.js feeds it.

/** @typedef {import("./board.js").Square} Square */
/** @typedef {"left" | "middle" | "right"} Button */

/**
 * A square is null off the board. `repeat` marks the second press of a double click.
 * @typedef {{ type: "down", button: Button, square: Square | null, ctrl?: boolean, repeat?: boolean }
 *   | { type: "up", button: Button, square: Square | null }
 *   | { type: "move" | "touch", square: Square | null }
 *   | { type: "hold" | "lift" | "cancel" }} Input
 */

/**
 * "both" is both buttons or the middle one. "right" comes with the press, and "right-up" with a
 * release that was no part of anything else.
 * @typedef {"left" | "double" | "right" | "right-up" | "both" | "tap" | "hold"} Gesture
 * @typedef {{ gesture: Gesture, square: Square }} Intent
 */

/**
 * `armed` is what letting go would now mean.
 * @typedef {{ held: Button[], armed: Gesture | null, square: Square | null }} Hand
 */

/** @type {Hand} */
export const IDLE = { held: [], armed: null, square: null };

/**
 * @param {Hand} hand
 * @param {Input} input
 * @returns {[Hand, Intent | null]}
 */
export function step(hand, input) {
  switch (input.type) {
    case "down": {
      const { button, square } = input;
      // A Mac may never report the release of a ctrl-click, so nothing waits for it.
      if (input.ctrl && button !== "middle") return [IDLE, intent("right", square)];
      const held = [...hand.held.filter((other) => other !== button), button];
      if (held.length > 1 || button === "middle") return [{ held, armed: "both", square }, null];
      if (button === "right") return [{ held, armed: "right-up", square }, intent("right", square)];
      return [{ held, armed: input.repeat ? "double" : "left", square }, null];
    }
    case "up": {
      if (!hand.held.includes(input.button)) return [hand, null];
      const held = hand.held.filter((other) => other !== input.button);
      const { armed, square } = slide(hand, input.square);
      return [{ ...IDLE, held }, intent(armed, square)];
    }
    case "move":
      return [hand.held.length > 0 ? slide(hand, input.square) : hand, null];
    case "touch":
      return [{ held: [], armed: "tap", square: input.square }, null];
    case "hold":
    case "lift":
      if (hand.armed !== "tap") return [hand, null];
      return [IDLE, intent(input.type === "hold" ? "hold" : "tap", hand.square)];
    case "cancel":
      return [IDLE, null];
  }
}

/**
 * A press follows the pointer, as in the ranking programs, so a click made on the move counts.
 * @param {Hand} hand
 * @param {Square | null} square
 * @returns {Hand}
 */
function slide(hand, square) {
  if (String(square) === String(hand.square)) return hand;
  if (hand.armed === "right-up") return { ...hand, armed: null, square };
  return { ...hand, armed: hand.armed === "double" ? "left" : hand.armed, square };
}

/**
 * @param {Gesture | null} gesture
 * @param {Square | null} square
 */
function intent(gesture, square) {
  return gesture && square ? { gesture, square } : null;
}
