// What dialogs share: a form that can be refused, and a field to copy.
import { find } from "./dom.js";

/** @type {(dialog: HTMLDialogElement, reason: string | null) => void} */
export function showFormError(dialog, reason) {
  const error = find(".form-error", HTMLElement, dialog);
  error.textContent = reason;
  error.hidden = !reason;
}

/**
 * Submits a dialog's form once at a time, and closes the dialog unless there is a refusal to show.
 * @type {(dialog: HTMLDialogElement, act: (form: FormData) => Promise<string | null>) => void}
 */
export function onSubmit(dialog, act) {
  const form = find("form", HTMLFormElement, dialog);
  /** @type {Promise<string | null> | null} Closing the dialog discards it. */
  let pending = null;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (pending) return;
    const answer = act(new FormData(form));
    pending = answer;
    await Promise.allSettled([answer]);
    if (pending !== answer) return;
    pending = null;
    const refusal = await answer;
    showFormError(dialog, refusal);
    if (!refusal) dialog.close();
  });
  dialog.addEventListener("close", () => {
    pending = null;
    showFormError(dialog, null);
  });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http, as on a home network, has no navigator.clipboard.
    return document.execCommand("copy");
  }
}
