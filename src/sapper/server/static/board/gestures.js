// A pure state machine that turns presses into gestures. pointer.js feeds it.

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
 * `armed` is the gesture that a release would now make.
 * @typedef {{ held: Button[], armed: Gesture | null, square: Square | null }} PointerState
 */

/** @type {PointerState} */
export const IDLE = { held: [], armed: null, square: null };

/**
 * @param {PointerState} state
 * @param {Input} input
 * @returns {[PointerState, Intent | null]}
 */
export function step(state, input) {
  switch (input.type) {
    case "down": {
      const { button, square } = input;
      // A Mac may never report the release of a ctrl-click, so nothing waits for it.
      if (input.ctrl && button !== "middle") return [IDLE, intent("right", square)];
      const held = [...state.held.filter((other) => other !== button), button];
      if (held.length > 1 || button === "middle") return [{ held, armed: "both", square }, null];
      if (button === "right") return [{ held, armed: "right-up", square }, intent("right", square)];
      return [{ held, armed: input.repeat ? "double" : "left", square }, null];
    }
    case "up": {
      if (!state.held.includes(input.button)) return [state, null];
      const held = state.held.filter((other) => other !== input.button);
      const { armed, square } = slide(state, input.square);
      return [{ ...IDLE, held }, intent(armed, square)];
    }
    case "move":
      return [state.held.length > 0 ? slide(state, input.square) : state, null];
    case "touch":
      return [{ held: [], armed: "tap", square: input.square }, null];
    case "hold":
    case "lift":
      if (state.armed !== "tap") return [state, null];
      return [IDLE, intent(input.type === "hold" ? "hold" : "tap", state.square)];
    case "cancel":
      return [IDLE, null];
  }
}

/**
 * A press follows the pointer, as in the ranking programs, so a click made on the move counts.
 * @param {PointerState} state
 * @param {Square | null} square
 * @returns {PointerState}
 */
function slide(state, square) {
  if (String(square) === String(state.square)) return state;
  if (state.armed === "right-up") return { ...state, armed: null, square };
  return { ...state, armed: state.armed === "double" ? "left" : state.armed, square };
}

/**
 * @param {Gesture | null} gesture
 * @param {Square | null} square
 */
function intent(gesture, square) {
  return gesture && square ? { gesture, square } : null;
}
