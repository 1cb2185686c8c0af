import { get, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** @import { Invitation } from "/static/lib/bodies.js" */
/** @import { Race } from "./messages.js" */

/**
 * Shows how to join: large before the first round, and in the header while rounds are to come.
 * @param {string} id The race's.
 */
export function createDoor(id) {
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement);
  /** @type {Race} */
  let race;
  /** @type {Invitation | null} */
  let invitation = null;
  let refusal = "";

  /** @param {Invitation} invitation */
  function fill({ join, code, command, qr, reach }) {
    const texts = { join: join.replace(/^http:\/\//, ""), code, command };
    for (const [name, text] of Object.entries(texts))
      for (const place of document.querySelectorAll(`[data-invitation=${name}]`))
        setText(place, text);
    for (const warning of document.querySelectorAll("[data-reach]"))
      warning.toggleAttribute("hidden", warning.getAttribute("data-reach") !== reach);
    find("#qr", HTMLImageElement).src = qr;
    part("#qr").hidden = reach !== "network";
  }

  function draw() {
    const isOpen = invitation !== null && !race.locked;
    const reason = race.locked ? tr("The door is locked. Nobody else can join.") : refusal;
    part("#invitation").hidden = !isOpen;
    part("#late").hidden = !isOpen || race.round === 0 || race.round >= race.rounds;
    part("#door-closed").hidden = !reason;
    setText(part("#door-closed"), reason);
  }

  async function load() {
    try {
      invitation = /** @type {Invitation} */ (await get(`/api/races/${id}/invitation`));
      refusal = "";
      fill(invitation);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
    }
    draw();
  }

  return {
    /** @param {Race} latest */
    show(latest) {
      const hasOpened = !latest.locked && (race?.locked ?? true);
      race = latest;
      if (hasOpened && !race.over) load();
      draw();
    },
  };
}
