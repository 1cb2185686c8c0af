// The dialog that downloads a PDF booklet.

import { Refusal } from "/static/lib/api.js";
import { find, make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** Where Letter is the usual paper. */
const LETTER_REGIONS = /-(US|CA|MX|PH)\b/i;
/** Time for the browser to save a file before its object URL is revoked. */
const KEEP_FILE_MS = 60_000;

/**
 * Makes the button `#print-booklet` open the dialog, set to the puzzle on show.
 * @param {() => { kind: string, size: string, difficulty: string }} current
 */
export function setUpBookletDialog(current) {
  const dialog = find("#booklet", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const button = find("button", HTMLButtonElement, form);
  const progress = find("progress", HTMLProgressElement, form);
  const status = find("[aria-live]", HTMLElement, form);
  /** @type {AbortController | undefined} */
  let request;

  /** @param {Record<string, string>} values */
  function fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = form.elements.namedItem(name);
      if (field instanceof RadioNodeList || field instanceof HTMLInputElement) field.value = value;
    }
  }

  /** @type {(words: string, state?: "busy" | "failed") => void} */
  function showStatus(words, state) {
    status.textContent = words;
    status.classList.toggle("form-error", state === "failed");
    progress.hidden = state !== "busy";
    button.setAttribute("aria-disabled", String(state === "busy"));
  }

  if (LETTER_REGIONS.test(navigator.language)) fill({ paper: "letter" });

  find("#print-booklet", HTMLElement).addEventListener("click", () => {
    const { kind, size, difficulty } = current();
    fill({ kind, size, difficulty });
    showStatus("");
    dialog.showModal();
  });

  dialog.addEventListener("close", () => request?.abort());

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (request) return;
    request = new AbortController();
    showStatus(tr("Making the puzzles… Close this to stop."), "busy");
    try {
      showStatus(tr("Downloaded {file}.", { file: await download(form, request.signal) }));
    } catch (error) {
      if (request.signal.aborted) showStatus("");
      else if (error instanceof Refusal) showStatus(error.message, "failed");
      else showStatus(tr("The server cannot be reached. Try again in a moment."), "failed");
    } finally {
      request = undefined;
    }
  });
}

/**
 * Saves the booklet that the form asks for, and returns the file's name.
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
async function download(form, signal) {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) address.searchParams.set(name, String(value));
  const headers = { Accept: "application/pdf, application/json" };
  const response = await fetch(address, { headers, signal });
  if (!response.ok) {
    const answer = await response.json().catch(() => ({}));
    throw new Refusal(answer.error ?? tr("The server could not do that."));
  }
  const name = response.headers.get("Content-Disposition")?.split('"')[1] ?? "booklet.pdf";
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  return name;
}
