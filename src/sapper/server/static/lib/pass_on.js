// Takes a dropped file or a pasted text to the page that deals with it. The server recognises it.
// On most pages `pages/shell.js` does this. A page that reads drops or pastes itself prevents the
// event's default, which `watchDrops` does, and then uses `passOn` and `receive`.

import { post, Refusal } from "./api.js";
import { inEntries, picked } from "./folders.js";
import { handOver, takeHandedOver } from "./hand_over.js";
import { tr } from "./i18n.js";
import { ask, tell } from "./prompt.js";

/** @import { Recognised } from "./bodies.js" */
/** @import { Given } from "./folders.js" */
/** @import { Contents } from "./transfer.js" */

const MAX_BYTES = 4 * 2 ** 20;
/** The start of a picture, or of a file that is too large, is enough to recognise it. */
const START_BYTES = 4096;
const UNKNOWN = tr(
  "That is no position, screenshot, layout, replay or puzzle that Sapper can read.",
);
const UNREADABLE = tr("The browser could not read that file.");

/** The second half of a double paste would start a second game. */
let busy = false;

/**
 * Call it before reading the data, since a loose format can fit another game's file too:
 * `if (await passOn(data)) return;`. It never throws.
 * @param {Blob | Contents} data A file, a text in a Blob, or `contentsOf(transfer)`.
 * @returns {Promise<boolean>} True if it belongs elsewhere and has been dealt with. False if it
 *   belongs to this page, or to none, so that the page reads it and gives its own reasons.
 */
export const passOn = (data) => lead(data, true);

/**
 * For a page that has no reader of its own.
 * @type {(contents: Contents, isPaste: boolean) => Promise<void>}
 */
export async function open(contents, isPaste) {
  if (!(await lead(contents, false)) && (contents.files.length || !isPaste)) tell(UNKNOWN);
}

/**
 * Call it once as the page starts: `receive(load)`.
 * @param {(file: File, all: Given[]) => void} take Gets what another page passed on, if anything.
 */
export async function receive(take) {
  const all = await takeHandedOver();
  if (all[0]) take(await all[0].open(), all);
}

/** @type {(data: Blob | Contents, hasReader: boolean) => Promise<boolean>} */
async function lead(data, hasReader) {
  if (busy) return !hasReader;
  busy = true;
  try {
    const files = await filesOf(data);
    const several = files.length !== 1 || Boolean(files[0]?.inFolder);
    const file = several ? undefined : await files[0]?.open();
    const query = new URLSearchParams({ at: location.pathname, several: String(several) });
    /** @type {Recognised} */
    const found = await post(`/api/recognise?${query}`, await sample(file)).catch((error) => {
      if (hasReader) return { page: null };
      throw error;
    });
    if (!found.page || (hasReader && `${location.pathname}/`.startsWith(`${found.page}/`)))
      return false;
    // A race or an exercise has no room in its address, so its template carries the attribute.
    if (found.playing || document.querySelector("[data-ask-before-leaving]")) {
      busy = false;
      if (!(await ask(found.question ?? ""))) return true;
      busy = true;
    }
    if (found.route && file) {
      location.assign((await post(found.route, found.body ?? (await file.arrayBuffer()))).address);
    } else {
      await handOver(files);
      location.assign(found.page);
    }
  } catch (error) {
    if (hasReader && !(error instanceof Refusal)) return false;
    tell(error instanceof Refusal ? error.message : UNREADABLE);
  } finally {
    busy = false;
  }
  return true;
}

/** @type {(data: Blob | Contents) => Promise<Given[]>} */
async function filesOf(data) {
  if (data instanceof File) return picked([data]);
  if (data instanceof Blob) return picked([new File([data], tr("Pasted text"))]);
  return data.files.length ? inEntries(data) : filesOf(new Blob([data.text]));
}

/** @param {File} [file] */
function sample(file = new File([], "")) {
  const startOnly = file.size > MAX_BYTES || file.type.startsWith("image/");
  return (startOnly ? file.slice(0, START_BYTES) : file).arrayBuffer();
}
