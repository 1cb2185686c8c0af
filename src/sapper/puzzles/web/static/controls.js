import { watchKeys, watchShortcuts } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { find } from "/static/lib/dom.js";

/** @import { Square } from "/static/board/board.js" */
/** @import { Marking } from "./player.js" */

const RIGHT_BUTTON = 2;

/**
 * Turns the mouse, fingers, keys and buttons into marks.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {import("./player.js").Player} player
 */
export function watchControls(page, { board, scroller }, player) {
  const ruleOutTool = find('[name="tool"][value="x"]', HTMLInputElement, page);
  /** @type {{ from: string, to: Marking } | null} What a drag does to each square that it enters. */
  let drag = null;

  /** @type {(square: Square, mark: Marking) => typeof drag} */
  function toggle(square, mark) {
    const from = player.markAt(square);
    const to = from === mark ? "." : mark;
    if (from === null || from === to) return null;
    player.write([square], to);
    return { from, to };
  }

  watchPointer(board, scroller, {
    act({ gesture, square }) {
      if (gesture === "both" || gesture === "right-up") return;
      // A long press uses the tool that is not selected.
      const rulesOut = gesture === "right" || ruleOutTool.checked !== (gesture === "hold");
      const change = toggle(square, rulesOut ? "x" : "*");
      drag = gesture === "right" && change?.from !== "*" ? change : null;
    },
    press() {},
  });

  board.element.addEventListener("mousemove", ({ target, buttons }) => {
    const square = board.squareOf(target);
    if (buttons !== RIGHT_BUTTON) drag = null;
    if (drag && square && player.markAt(square) === drag.from)
      player.write([square], drag.to, true);
  });

  /** @type {(mark: Marking) => (square: Square) => void} */
  const writes = (mark) => (square) => toggle(square, mark);
  const [place, erase] = [writes("*"), writes(".")];
  watchKeys(board, { " ": place, Enter: place, x: writes("x"), Delete: erase, Backspace: erase });

  const [undo, redo] = [() => player.command("undo"), () => player.command("redo")];
  watchShortcuts({ z: undo, y: redo, h: player.hint, Escape: player.dismiss });
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });

  const buttons = { undo, redo, clear: () => player.command("clear"), hint: player.hint };
  for (const [id, act] of Object.entries(buttons))
    find(`#${id}`, HTMLButtonElement, page).addEventListener("click", act);
}
