// The page's part in the guided first game. The server has the script, and sends one cue at a time.

import { announce } from "/static/lib/announce.js";
import { find, make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { createSettings } from "/static/lib/settings.js";

/** @import { Cue } from "./messages.js" */

/** True only until the game has started, because the address then becomes the game's own. */
export const wantsTutorial = () => new URLSearchParams(location.search).has("tutorial");

/**
 * Offers the guided game to a newcomer, and during it points at what to press next.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {import("./player.js").MinefieldController} controller
 */
export function createTutorial(page, scene, controller) {
  const offer = find("#offer-tutorial", HTMLElement, page);
  const memory = createSettings("minefield.tutorial", { offered: /** @type {boolean} */ (false) });
  const arrow = make("span", { class: "mf-pointer" });
  /** @type {HTMLElement | null} */
  let pointedAt = null;

  /** @param {Cue} cue */
  function elementFor({ move }) {
    if (!move) return find("#end-turn", HTMLElement, page);
    if (move.target !== "off") return scene.board.cell(move.target);
    return find('[data-side="south"][data-place="off"]', HTMLElement, page);
  }

  /** @param {Cue | null} cue */
  function point(cue) {
    const element = cue && elementFor(cue);
    if (element === pointedAt) return;
    pointedAt?.removeAttribute("data-pointed");
    element?.setAttribute("data-pointed", "");
    if (element) element.append(arrow);
    else arrow.remove();
    pointedAt = element;
    // A keyboard player is taken to the next thing, and a screen reader then names it.
    if (page.querySelector(":focus-visible")) element?.focus();
    else if (cue?.move?.target === "off") announce(tr("The arrow points at the exit."));
    else if (cue?.move)
      announce(
        tr("The arrow points at {square}.", { square: scene.board.nameOf(cue.move.target) }),
      );
  }

  return {
    /** Catches up with the page's phase and table. */
    refresh() {
      const table = scene.shown;
      if (!table) return;
      const { phase } = page.dataset;
      const playing = scene.ownSides.length > 0 && !controller.isBetweenFriends();
      const hasBegun = table.tutorial || table.round > 1 || phase === "over";
      if (playing && hasBegun && !memory.values.offered) memory.change({ offered: true });
      offer.hidden = !playing || memory.values.offered;
      page.toggleAttribute("data-tutorial", table.tutorial);
      point(phase === "choosing" ? table.cue : null);
    },
  };
}
