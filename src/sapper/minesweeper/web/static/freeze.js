import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";

/** @import { Panel } from "./messages.js" */

/**
 * The countdown after a mine in a race or on a daily board.
 * @param {HTMLElement} boardFrame
 * @param {() => number} now The time on the clock that the game's times were read from.
 * @param {() => void} onTick Called at each whole second. It must call `show` again.
 */
export function createFreeze(boardFrame, now, onTick) {
  const counter = find(".freeze", HTMLElement, boardFrame);
  let active = false;
  let timer = 0;

  return {
    get active() {
      return active;
    },

    /**
     * @param {Panel} panel
     * @param {boolean} yours Whether to tell a screen reader when the wait begins and ends.
     */
    show({ status, frozen_until_ms }, yours) {
      const playing = status === "playing";
      const leftMs = playing && frozen_until_ms ? Math.max(0, frozen_until_ms - now()) : 0;
      const [wasActive, seconds] = [active, Math.ceil(leftMs / 1000)];
      active = leftMs > 0;
      boardFrame.toggleAttribute("data-frozen", active);
      setText(counter, active ? String(seconds) : "");
      clearTimeout(timer);
      if (active) timer = setTimeout(onTick, leftMs % 1000 || 1000);
      if (yours && playing && active !== wasActive)
        announce(active ? waitSentence(seconds) : tr("You can play again."));
    },
  };
}

/** @param {number} seconds */
function waitSentence(seconds) {
  return trn(
    "You hit a mine. Wait {count} second.",
    "You hit a mine. Wait {count} seconds.",
    seconds,
  );
}
