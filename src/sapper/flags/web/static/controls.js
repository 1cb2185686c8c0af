import { watchKeys, watchShortcuts } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { find } from "/static/lib/dom.js";
import { isSecondPress } from "/static/lib/presses.js";

/** @import { Square } from "./messages.js" */

const BY_TOUCH = ["tap", "hold"];
/** A double click counts once: its second half would play for the next person at this screen. */
const CHOOSING = ["left", ...BY_TOUCH];

/**
 * Gives the board's gestures and keys their meaning in Flags.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {import("./player.js").Player} player
 */
export function watchControls(page, { board, scroller, viewport }, player) {
  /** Whether the latest press, and the one before it, were on a button or in a dialog. */
  let [onControl, wasOnControl] = [false, false];
  /** @param {Event} press */
  function notePress({ target }) {
    wasOnControl = onControl;
    onControl = target instanceof Element && target.closest("button, a, dialog") !== null;
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, notePress, true);

  /** @type {typeof player.choose} A double press on Start or Play again can end on the board. */
  function choose(square, touch) {
    if (!(wasOnControl && isSecondPress())) player.choose(square, touch);
  }

  watchPointer(board, scroller, {
    act({ gesture, square }) {
      if (CHOOSING.includes(gesture)) choose(square, BY_TOUCH.includes(gesture));
      else if (gesture === "right") player.disarm();
    },
    press(pending) {
      const canOpen = page.dataset.phase === "choosing" && !player.aiming;
      board.showPressed(
        pending && canOpen && CHOOSING.includes(pending.gesture) ? [pending.square] : [],
      );
    },
  });

  /** @type {Square | null} */
  let hovered = null;
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    board.element.addEventListener(type, ({ pointerType, target }) => {
      if (pointerType !== "mouse") return;
      hovered = board.squareOf(target);
      player.aimAt(hovered);
    });
  }
  board.element.addEventListener("focusin", ({ target }) => {
    hovered = null;
    player.aimAt(board.squareOf(target));
  });

  function bombByKey() {
    player.toggleBomb();
    if (!player.aiming) return;
    if (!hovered) board.cell(board.cursor).focus();
    player.aimAt(hovered ?? board.cursor);
  }

  find("#bomb", HTMLElement, page).addEventListener("click", ({ detail }) => {
    if (isSecondPress()) return;
    const byKey = detail === 0;
    if (byKey) bombByKey();
    else player.toggleBomb();
  });
  find("#drop", HTMLElement, page).addEventListener("click", player.drop);

  /** @param {1 | -1} direction */
  const zoom = (direction) => () => viewport.choose(viewport.nextSize(direction));
  watchKeys(board, { " ": choose, Enter: choose, d: choose });
  watchShortcuts({
    b: bombByKey,
    Escape: player.disarm,
    "+": zoom(1),
    "=": zoom(1),
    "-": zoom(-1),
    0: () => viewport.choose(0),
  });
}
