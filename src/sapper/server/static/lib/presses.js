// Detects the second half of a double click, a double tap or a doubled key. The click's own
// `detail` cannot do this: it stays 1 for taps in some browsers, and keys have none.

const DOUBLE_PRESS_MS = 350;
/** A screen reader can click with no press, so an old press must not count against it. */
const PRESS_OVER_MS = 1000;
const SAME_PLACE_PX = 24;

/**
 * @typedef {object} Press
 * @property {number} at
 * @property {string} [key]
 * @property {number} x
 * @property {number} y
 * @property {Element | null} target
 * @property {Element | null} control The button or link that was pressed, if any.
 * @property {string} label
 */

/** @type {Press | null} */
let latest = null;
/** @type {Press | null} The press that the latest one repeats, if it repeats any. */
let firstHalf = null;
/** When the latest press reached this script, which on a busy device is well after its timeStamp. */
let handledAt = 0;

/** @param {EventTarget | null} target */
const controlAt = (target) => (target instanceof Element ? target.closest("button, a") : null);

/** @param {PointerEvent | KeyboardEvent} event */
function notePress(event) {
  const control = controlAt(event.target);
  const isKey = event instanceof KeyboardEvent;
  const where = isKey ? { key: event.key, x: 0, y: 0 } : { x: event.clientX, y: event.clientY };
  const target = event.target instanceof Element ? event.target : null;
  const label = control?.textContent ?? "";
  /** @type {Press} */
  const press = { at: event.timeStamp, ...where, target, control, label };
  // The time runs from the last press that counted, or quick pressing would never count again.
  const counted = firstHalf ?? latest;
  const repeats =
    counted !== null &&
    counted.key === press.key &&
    (press.at - counted.at < DOUBLE_PRESS_MS || (isKey && event.repeat)) &&
    Math.hypot(press.x - counted.x, press.y - counted.y) < SAME_PLACE_PX;
  firstHalf = repeats ? counted : null;
  latest = press;
  handledAt = performance.now();
}

/** @param {Event} event After a scroll, the same place on the screen is another on the page. */
function forgetScrolledPress({ target }) {
  if (target instanceof Node && target.contains(latest?.target ?? null)) latest = firstHalf = null;
}

/** Whether the press now being handled repeats the one before. Ask before an irreversible action. */
export const isSecondPress = () =>
  firstHalf !== null && performance.now() - handledAt < PRESS_OVER_MS;

/** Drops a second press that lands on a button or link which the first press brought there. */
export function guardDoublePresses() {
  addEventListener("pointerdown", notePress, true);
  addEventListener("keydown", notePress, true);
  addEventListener("scroll", forgetScrolledPress, true);
  addEventListener(
    "click",
    (event) => {
      const control = controlAt(event.target);
      if (!firstHalf || !isSecondPress() || !control || control !== latest?.control) return;
      const replaced = control !== firstHalf.control && latest.key === undefined;
      const relabelled = control === firstHalf.control && latest.label !== firstHalf.label;
      if (!replaced && !relabelled) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}
