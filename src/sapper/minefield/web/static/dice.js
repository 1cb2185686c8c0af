import { find, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";

/** @import { Die, Table } from "./messages.js" */

const CAPTIONS = {
  active: trp("a caption of about nine letters under a die", "active"),
  rerolled: trp("a caption of about nine letters under a die", "rerolled"),
  aside: trp("a caption of about nine letters under a die", "set aside"),
  idle: "",
};

/** @type {(die: Die, inPlay: boolean) => keyof typeof CAPTIONS} */
function stateOf({ active, rerolled }, inPlay) {
  if (!inPlay) return "idle";
  if (!active) return "aside";
  return rerolled ? "rerolled" : "active";
}

/**
 * The Movement Dice and the Detonator.
 * @param {HTMLElement} root
 */
export function createDice(root) {
  const slots = [...root.querySelectorAll(".mf-roll")];
  const movement = slots.map((slot) => find(".mf-die", HTMLElement, slot));
  const detonator = find(".mf-detonator", HTMLElement, root);

  return {
    slots,
    movement,
    detonator,

    /** @type {(table: Table, inPlay: boolean) => void} Between turns the dice are not in play. */
    paint(table, inPlay) {
      for (const [at, slot] of slots.entries()) {
        const die = table.dice[at];
        if (!die) continue;
        const state = stateOf(die, inPlay);
        slot.setAttribute("data-state", state);
        const label = [
          tr("Movement die {face}", { face: die.face }),
          CAPTIONS[state] || trp("a die that is not in play", "idle"),
        ];
        slot.setAttribute("aria-label", label.join(", "));
        movement[at]?.setAttribute("data-face", String(die.face));
        setText(find("small", HTMLElement, slot), CAPTIONS[state]);
      }
      setText(detonator, String(table.detonator ?? "?"));
      detonator.toggleAttribute("data-rolled", table.detonator !== null);
    },
  };
}
