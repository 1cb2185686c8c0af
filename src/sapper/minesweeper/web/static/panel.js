import { find, setText } from "/static/lib/dom.js";
import { decimal } from "/static/lib/i18n.js";

/** @import { Panel } from "./messages.js" */

/**
 * The counters and the stopwatch.
 * @param {HTMLElement} boardFrame
 * @param {() => number} now The time on the clock that the game's times were read from.
 */
export function createPanel(boardFrame, now) {
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, boardFrame);
  const [minesLeft, deaths, deathCounter] = [part("#mines-left"), part("#deaths"), part(".deaths")];
  const [seconds, fraction] = [part("#seconds"), part("#fraction")];
  let timer = 0;

  /** @param {Panel} panel */
  function tick(panel) {
    const { elapsed_ms, running_since_ms, status } = panel;
    const ms = elapsed_ms + (running_since_ms === null ? 0 : Math.max(0, now() - running_since_ms));
    setText(seconds, String(Math.floor(ms / 1000)));
    setText(fraction, status === "won" ? decimal(ms / 1000, 3).slice(-4) : "");
    clearTimeout(timer);
    if (running_since_ms !== null) timer = setTimeout(() => tick(panel), 1000 - (ms % 1000));
  }

  return {
    /**
     * @param {Panel} panel
     * @param {number} extraFlags Flags that the panel does not count yet.
     */
    show(panel, extraFlags) {
      if (boardFrame.dataset.status !== panel.status) boardFrame.dataset.status = panel.status;
      boardFrame.toggleAttribute("data-dealing", panel.dealing);
      setText(minesLeft, String(panel.mines_left - extraFlags));
      setText(deaths, String(panel.deaths));
      deathCounter.toggleAttribute("hidden", panel.deaths === 0);
      tick(panel);
    },
  };
}
