import { make } from "../lib/dom.js";
import { DEFAULT_HOLD_MS, holdMs } from "../lib/settings.js";
import { IDLE, step } from "./gestures.js";

/** @typedef {import("./gestures.js").Input} Input */
/** @typedef {import("./gestures.js").Intent} Intent */
/** @typedef {import("./board.js").Board} Board */

/** @type {import("./gestures.js").Button[]} */
const BUTTONS = ["left", "middle", "right"];
const SLOP_PX = 10;
const GLIDE_MS = 80;

/**
 * Turns the mouse and fingers on a board into gestures.
 * @param {Board} board
 * @param {HTMLElement} scroller The element in which the board pans.
 * @param {object} listener
 * @param {(intent: Intent) => void} listener.act
 * @param {(pending: Intent | null) => void} listener.press Gets the gesture that a release would now make.
 */
export function watchPointer(board, scroller, { act, press }) {
  let state = IDLE;

  /** @param {Input} input */
  function feed(input) {
    const [next, intent] = step(state, input);
    const changed = next !== state;
    state = next;
    if (intent) {
      board.cursor = intent.square;
      act(intent);
    }
    const { armed, square } = state;
    if (changed) press(armed && square ? { gesture: armed, square } : null);
    return intent;
  }

  watchMouse(board, feed, () => state.held.length > 0);
  watchFingers(board, scroller, feed);
  addEventListener("blur", () => feed({ type: "cancel" }));
}

/**
 * Mouse events, because pointer events do not report a second button as a press.
 * @param {Board} board
 * @param {(input: Input) => unknown} feed
 * @param {() => boolean} holding
 */
function watchMouse(board, feed, holding) {
  board.element.addEventListener("mousedown", (event) => {
    const button = BUTTONS[event.button];
    if (!button) return;
    event.preventDefault(); // No selection, autoscroll or focus ring.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    // With one button down, any other that seems held was released out of the page's sight.
    if ([1, 2, 4].includes(event.buttons)) feed({ type: "cancel" });
    const square = board.squareOf(event.target);
    feed({ type: "down", button, square, ctrl: event.ctrlKey, repeat: event.detail > 1 });
  });

  addEventListener("mousemove", ({ buttons, target }) => {
    if (!holding()) return;
    feed(buttons ? { type: "move", square: board.squareOf(target) } : { type: "cancel" });
  });

  // Windows opens its menu after the release, which may be off the board.
  let releasedAt = -Infinity;
  addEventListener("mouseup", (event) => {
    const button = BUTTONS[event.button];
    if (!button || !holding()) return;
    releasedAt = event.timeStamp;
    feed({ type: "up", button, square: board.squareOf(event.target) });
  });

  addEventListener("contextmenu", (event) => {
    const ours = holding() || event.timeStamp - releasedAt < 50;
    if (ours || board.squareOf(event.target)) event.preventDefault();
  });
  board.element.addEventListener("auxclick", (event) => event.preventDefault());
}

/**
 * A touch is ignored if it moves, is one of several, or stops momentum scrolling.
 * @param {Board} board
 * @param {HTMLElement} scroller
 * @param {(input: Input) => Intent | null} feed
 */
function watchFingers(board, scroller, feed) {
  const cue = make("div", { class: "hold-cue" });
  /** @type {PointerEvent | null} */
  let touchStart = null;
  let timer = 0;
  let glidedAt = -Infinity;

  /** @param {"lift" | "cancel"} type */
  function end(type) {
    clearTimeout(timer);
    cue.remove();
    if (touchStart) feed({ type });
    touchStart = null;
  }

  function hold() {
    if (!touchStart || !feed({ type: "hold" })) return;
    cue.style.left = `${touchStart.clientX}px`;
    cue.style.top = `${touchStart.clientY}px`;
    document.body.append(cue);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    end("cancel");
    const square = board.squareOf(event.target);
    if (!square) return;
    event.preventDefault(); // Otherwise the browser would repeat the tap as a mouse click.
    if (!event.isPrimary || event.timeStamp - glidedAt < GLIDE_MS) return;
    touchStart = event;
    feed({ type: "touch", square });
    timer = setTimeout(hold, holdMs());
  });

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== touchStart?.pointerId) return;
    if (Math.hypot(clientX - touchStart.clientX, clientY - touchStart.clientY) > SLOP_PX)
      end("cancel");
  });

  addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId === touchStart?.pointerId) end("lift");
  });
  addEventListener("pointercancel", () => end("cancel"));

  // A pen's side button, or Android's own long press, which must not cut a longer hold time short.
  board.element.addEventListener("contextmenu", () => {
    if (touchStart?.pointerType === "pen" || holdMs() <= DEFAULT_HOLD_MS) hold();
  });

  // Safari repeats a tap as a click, and zooms on a double one, unless this is refused too.
  board.element.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });

  // A glide is momentum scrolling: scrolling that goes on after a drag.
  let draggedAt = -Infinity;
  scroller.addEventListener("touchmove", ({ timeStamp }) => (draggedAt = timeStamp), {
    passive: true,
  });
  scroller.addEventListener("scroll", ({ timeStamp }) => {
    if (timeStamp - Math.max(draggedAt, glidedAt) < GLIDE_MS) glidedAt = timeStamp;
  });
}
