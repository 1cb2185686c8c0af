/** @typedef {import("./board.js").Square} Square */

/** @type {Record<string, [down: number, across: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
const STRIDE = 5;

/**
 * Arrows move the focus over a board. An action key plays the square that the mouse points at,
 * or the focused one if the keyboard moved last.
 * @param {import("./board.js").Board} board
 * @param {Record<string, (square: Square) => void>} actions By key, letters in lower case.
 * @param {() => boolean} [takesKeys]
 */
export function watchKeys(board, actions, takesKeys = () => true) {
  /** @type {{ x: number, y: number } | null} */
  let mouse = null;
  let pointing = false;

  // Browsers also report a move when the board scrolls under a mouse that lies still.
  addEventListener("mousemove", ({ clientX: x, clientY: y }) => {
    if (x !== mouse?.x || y !== mouse.y) pointing = true;
    mouse = { x, y };
  });
  document.documentElement.addEventListener("mouseleave", () => (pointing = false));

  addEventListener("focusin", ({ target }) => {
    pointing = false;
    const square = board.squareOf(target);
    if (square) board.cursor = square;
  });

  const pointedAt = () =>
    pointing && mouse ? board.squareOf(document.elementFromPoint(mouse.x, mouse.y)) : null;

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const [move, action] = [STEPS[key], actions[key]];
    if (!(move || action) || board.shape.width === 0) return;
    if (!takesKeys() || board.element.closest("[hidden]")) return;
    const pointed = pointedAt();
    const square = pointed ?? board.squareOf(event.target);
    if (!square && belongsTo(event.target, key)) return;
    event.preventDefault();
    if (!square) board.cell(board.cursor).focus();
    else if (move) board.cell(moved(square, move, event.shiftKey ? STRIDE : 1)).focus();
    else if (!event.repeat) {
      board.cell(square).focus({ preventScroll: pointed !== null });
      pointing = pointed !== null;
      action?.(square);
    }
  });

  /**
   * @param {Square} square
   * @param {[number, number]} move Down and across the screen.
   * @param {number} times
   * @returns {Square}
   */
  function moved([row, col], [y, x], times) {
    const [down, across] = board.turned ? [x, y] : [y, x];
    const { width, height } = board.shape;
    return [
      Math.max(0, Math.min(row + down * times, height - 1)),
      Math.max(0, Math.min(col + across * times, width - 1)),
    ];
  }
}

/**
 * Keys that work anywhere on the page.
 * @param {Record<string, (event: KeyboardEvent) => void>} shortcuts By key, letters in lower case.
 */
export function watchShortcuts(shortcuts) {
  addEventListener("keydown", (event) => {
    const shortcut = shortcuts[keyOf(event)];
    if (!shortcut || isTextField(event.target)) return;
    event.preventDefault();
    if (!event.repeat) shortcut(event);
  });
}

/** @param {EventTarget | null} target */
const isTextField = (target) => target instanceof HTMLInputElement && target.type === "text";

/**
 * The key, or nothing if it is meant for the browser or a dialog.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return "";
  return key.length === 1 ? key.toLowerCase() : key;
}

/**
 * Whether a focused control has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (!(target instanceof Element)) return false;
  if (target.matches("input, select, textarea")) return true;
  return target.matches("button, a") && (key === " " || key === "Enter");
}
