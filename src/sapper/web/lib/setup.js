import { onSubmit } from "./dialogs.js";
import { find } from "./dom.js";
import { createSettings } from "./settings.js";

/** @typedef {import("./table.js").SeatWish} SeatWish */

/** The two names are stored under the ends of the table: south moves first. */
const DEFAULTS = { opponent: "computer", level: "normal", south: "", north: "" };

/**
 * The New game dialog of a game for two, which remembers its choices.
 * @template {Record<string, string | number>} Own
 * @param {string} game
 * @param {Own} own The game's own choices, with their defaults.
 * @param {(seats: SeatWish[], choices: Readonly<Own>) => Promise<string | null>} start
 */
export function createSetup(game, own, start) {
  const dialog = find("#new-game", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const defaults = { ...DEFAULTS, ...own };
  const choices = createSettings(`${game}.game`, defaults);
  const { values } = choices;

  // A remembered choice may no longer be on offer.
  for (const name of Object.keys(defaults)) {
    const radios = [...form.querySelectorAll(`[type="radio"][name="${name}"]`)];
    if (radios.length && !radios.some((it) => it.getAttribute("value") === String(values[name])))
      choices.change({ ...values, [name]: defaults[name] });
  }

  choices.bind(form);
  choices.watch(() => {
    for (const part of form.querySelectorAll("[data-opponent]"))
      part.toggleAttribute("hidden", part.getAttribute("data-opponent") !== values.opponent);
    for (const note of form.querySelectorAll("[data-level]"))
      note.toggleAttribute("hidden", note.getAttribute("data-level") !== values.level);
  });

  const playComputer = () => start([{}, { computer: values.level }], values);
  const playPerson = () => start([{ name: values.south }, { name: values.north }], values);

  onSubmit(dialog, () => (values.opponent === "computer" ? playComputer() : playPerson()));

  return { playComputer };
}
