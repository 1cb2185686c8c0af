// Choosing the next puzzle, and the game ID of this one.

import { copy, onSubmit } from "/static/lib/dialogs.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** @typedef {{ kind: string, size: string, difficulty: string }} Options */

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => Options} chosen The choice to show when the dialog opens.
 * @param {(options: Options) => Promise<string | null>} start
 */
export function setUpNewPuzzleDialog(dialog, chosen, start) {
  const form = find("form", HTMLFormElement, dialog);
  const width = find('[name="width"]', HTMLInputElement, form);
  const height = find('[name="height"]', HTMLInputElement, form);

  /** @type {(name: string, value: string) => void} */
  function check(name, value) {
    for (const radio of form.querySelectorAll("input"))
      if (radio.name === name) radio.checked = radio.value === value;
  }

  const matchPreset = () => check("side", width.value === height.value ? width.value : "");

  function reset() {
    const { kind, size, difficulty } = chosen();
    check("kind", kind);
    check("difficulty", difficulty);
    [width.value = "", height.value = ""] = size.split("x");
    matchPreset();
  }

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "side")
      width.value = height.value = target.value;
    matchPreset();
  });
  dialog.addEventListener("close", reset);
  reset();

  onSubmit(dialog, async (fields) => {
    if (!form.checkValidity())
      return tr("A puzzle has {least} to {most} squares a side.", {
        least: width.min,
        most: width.max,
      });
    return start({
      kind: String(fields.get("kind")),
      size: `${width.valueAsNumber}x${height.valueAsNumber}`,
      difficulty: String(fields.get("difficulty")),
    });
  });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => string | null} current
 * @param {(id: string) => Promise<string | null>} load
 */
export function setUpGameIdDialog(dialog, current, load) {
  const own = find("#own-id", HTMLInputElement, dialog);
  const copied = find("#copied", HTMLElement, dialog);

  find(`[data-opens="${dialog.id}"]`, HTMLElement).addEventListener("click", () => {
    own.value = current() ?? "";
    find("#own-id-row", HTMLElement, dialog).hidden = !own.value;
    setText(copied, "");
  });
  find("#copy-id", HTMLButtonElement, dialog).addEventListener("click", async () => {
    setText(
      copied,
      (await copy(own)) ? tr("Copied.") : tr("The ID is selected: copy it from there."),
    );
  });
  const field = find("textarea", HTMLTextAreaElement, dialog);
  // Enter loads an ID or an address. In a grid, which has neither sign, it starts the next row.
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || !/[:?]/.test(field.value)) return;
    event.preventDefault();
    field.form?.requestSubmit();
  });
  onSubmit(dialog, async () => {
    const refusal = await load(field.value);
    if (!refusal) return null;
    const { passOn } = await import("/static/lib/pass_on.js");
    return (await passOn(new Blob([field.value]))) ? null : refusal;
  });
}
