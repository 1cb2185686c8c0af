import { make } from "/static/lib/dom.js";
import { LENGTH } from "./board.js";

/** @import { Board } from "./board.js" */
/** @import { Side } from "./messages.js" */
/** @typedef {Pick<import("./player.js").Player, "pick" | "choose" | "unpick" | "endTurn">} Player */

const DRAG_AFTER_PX = 8;

/** @type {Record<string, [down: number, across: number]>} */
const STRIDES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -LENGTH],
  End: [0, LENGTH],
};

/**
 * Clicks, taps and drags.
 * @param {Board} board
 * @param {Player} player
 */
export function listenToPointer({ root, spotOf }, player) {
  /** @type {{ press: PointerEvent, side: Side, token?: HTMLElement } | null} */
  let drag = null;

  function letGo() {
    drag?.token?.remove();
    drag = null;
  }

  root.addEventListener("click", ({ target }) => {
    const spot = spotOf(target);
    if (spot) player.choose(spot);
  });

  root.addEventListener("pointerdown", (press) => {
    letGo();
    const spot = press.button === 0 && press.isPrimary && spotOf(press.target);
    const side = spot && player.pick(spot);
    if (side) drag = { press, side };
  });

  addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
    if (drag?.press.pointerId !== pointerId) return;
    const distance = Math.hypot(clientX - drag.press.clientX, clientY - drag.press.clientY);
    if (!drag.token && distance < DRAG_AFTER_PX) return;
    drag.token ??= root.appendChild(
      make("span", { class: "mf-flying mf-token", "data-marker": drag.side }),
    );
    const frame = root.getBoundingClientRect();
    drag.token.style.translate = `${clientX - frame.x}px ${clientY - frame.y}px`;
  });

  addEventListener("pointerup", ({ clientX, clientY }) => {
    const spot = drag?.token && spotOf(document.elementFromPoint(clientX, clientY));
    letGo();
    if (spot) player.choose(spot, { dragged: true });
  });

  addEventListener("pointercancel", letGo);
}

/**
 * Arrows on the board, and single keys for the rest of a turn.
 * @param {Board} board
 * @param {Player} player
 * @param {() => void} hint
 * @param {() => boolean} [takesKeys]
 */
export function listenToKeys({ root, cells, spotOf }, player, hint, takesKeys = () => true) {
  /** @param {number} index */
  const clamp = (index) => Math.max(0, Math.min(LENGTH - 1, index));

  /** @type {Record<string, () => void>} */
  const shortcuts = {
    e: player.endTurn,
    x: () => player.choose({ place: "off" }),
    "?": hint,
    escape: player.unpick,
    h() {
      player.choose({ place: "home" });
      cells.find((cell) => cell.dataset.offer)?.focus();
    },
  };

  for (const cell of cells) {
    cell.addEventListener("focus", () => {
      for (const each of cells) each.tabIndex = each === cell ? 0 : -1;
    });
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!takesKeys() || document.querySelector("dialog[open]")) return;
    const at = cells.indexOf(/** @type {HTMLDivElement} */ (target));
    const [stride, spot] = [STRIDES[key], spotOf(target)];
    if (stride && at >= 0) {
      const row = clamp(Math.floor(at / LENGTH) + stride[0]);
      cells[row * LENGTH + clamp((at % LENGTH) + stride[1])]?.focus();
    } else if (key.startsWith("Arrow") && (target === document.body || spot)) {
      /** @type {HTMLElement | null} */ (root.querySelector('[tabindex="0"]'))?.focus();
    } else if (spot && at >= 0 && (key === "Enter" || key === " ")) {
      if (!event.repeat) player.choose(spot);
    } else if (key.toLowerCase() in shortcuts) {
      if (!event.repeat) shortcuts[key.toLowerCase()]?.();
    } else return;
    event.preventDefault();
  });
}
