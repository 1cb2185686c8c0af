import { onSubmit } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { createSettings } from "../lib/settings.js";
import { nameClash } from "../lib/words.js";

/** `south` is the name typed for the first seat, and `north` for the second. */
const DEFAULTS = { opponent: "computer", level: "normal", south: "", north: "" };

/** @type {Record<NonNullable<ReturnType<typeof nameClash>>, (name: string) => string>} */
const CLASHES = {
  reserved: (name) => tr("The game itself uses the word “{name}”. Choose another name.", { name }),
  colour: (name) => tr("“{name}” is the other side’s colour. Choose another name.", { name }),
  same: (name) => tr("Both players are called “{name}”. Give them different names.", { name }),
};

/**
 * Why the names typed for two people at one screen are refused, or null.
 * @param {HTMLFormElement} form
 */
function checkNames(form) {
  const fields = ["south", "north"].map((it) => find(`[name="${it}"]`, HTMLInputElement, form));
  // An empty field's placeholder is the name that its seat will get.
  const names = fields.map((field) => field.value.trim() || field.placeholder);
  for (const [seat, field] of fields.entries()) {
    const clash = field.value.trim() && nameClash(names, seat);
    if (!clash) continue;
    field.focus();
    return CLASHES[clash](field.value.trim());
  }
  return null;
}

/**
 * The New game dialog of a game for two, which remembers its choices.
 * @param {string} game
 * @param {Record<string, string | number>} own The game's own choices, with their defaults.
 * @param {import("./match.js").StartGame} start
 */
export function createSetup(game, own, start) {
  const dialog = find("#new-game", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  /** @type {typeof DEFAULTS & typeof own} */
  const defaults = { ...DEFAULTS, ...own };
  const choices = createSettings(`${game}.game`, defaults);
  const { values } = choices;

  // A remembered choice may no longer be on offer.
  for (const name of Object.keys(defaults)) {
    const radios = [...form.querySelectorAll(`[type="radio"][name="${name}"]`)];
    if (radios.length && !radios.some((it) => it.getAttribute("value") === String(values[name])))
      choices.change({ [name]: defaults[name] });
  }

  choices.bind(form);
  choices.watch(() => {
    for (const part of form.querySelectorAll("[data-opponent]"))
      part.toggleAttribute("hidden", part.getAttribute("data-opponent") !== values.opponent);
    for (const note of form.querySelectorAll("[data-level]"))
      note.toggleAttribute("hidden", note.getAttribute("data-level") !== values.level);
  });

  const playComputer = () => start(new FormData(form), [{}, { computer: values.level }]);
  const playPerson = async () =>
    checkNames(form) ?? start(new FormData(form), [{ name: values.south }, { name: values.north }]);

  onSubmit(dialog, () => (values.opponent === "computer" ? playComputer() : playPerson()));

  return { playComputer };
}
