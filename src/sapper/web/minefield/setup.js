import { find } from "../lib/dom.js";
import { createSettings } from "../lib/settings.js";

/** @typedef {import("../lib/table.js").SeatWish} SeatWish */

const DEFAULTS = { opponent: "computer", level: "normal", goal: 4, south: "", north: "" };

/**
 * The New game dialog, which remembers its choices.
 * @param {HTMLDialogElement} dialog
 * @param {(options: object, seats: SeatWish[]) => Promise<string | null>} start
 */
export function createSetup(dialog, start) {
  const form = find("form", HTMLFormElement, dialog);
  const complaint = find(".complaint", HTMLElement, form);
  const choices = createSettings("minefield.game", DEFAULTS);
  const { values } = choices;

  // A remembered choice may no longer be on offer.
  for (const name of /** @type {const} */ (["opponent", "level", "goal"])) {
    const offered = [...form.querySelectorAll(`[name="${name}"]`)];
    if (!offered.some((radio) => radio.getAttribute("value") === String(values[name])))
      choices.change({ [name]: DEFAULTS[name] });
  }

  choices.bind(form);
  choices.watch(() => {
    for (const part of form.querySelectorAll("[data-opponent]"))
      part.toggleAttribute("hidden", part.getAttribute("data-opponent") !== values.opponent);
    for (const note of form.querySelectorAll("[data-level]"))
      note.toggleAttribute("hidden", note.getAttribute("data-level") !== values.level);
  });

  const playComputer = () =>
    start({ goal: values.goal, stirs: 1 }, [{}, { computer: values.level }]);
  const playPerson = () =>
    start({ goal: values.goal, stirs: 2 }, [{ name: values.south }, { name: values.north }]);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const refusal = await (values.opponent === "computer" ? playComputer() : playPerson());
    complaint.textContent = refusal;
    complaint.hidden = !refusal;
    if (!refusal) dialog.close();
  });

  return { playComputer };
}
