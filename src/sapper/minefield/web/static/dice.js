import { find, setText } from "/static/lib/dom.js";

/** @import { Die, Table } from "./messages.js" */

const CAPTIONS = { active: "active", rerolled: "rerolled", aside: "set aside", idle: "" };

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
        slot.setAttribute("aria-label", `Movement die ${die.face}, ${CAPTIONS[state] || "idle"}`);
        movement[at]?.setAttribute("data-face", String(die.face));
        setText(find("small", HTMLElement, slot), CAPTIONS[state]);
      }
      setText(detonator, String(table.detonator ?? "?"));
      detonator.toggleAttribute("data-rolled", table.detonator !== null);
    },
  };
}
