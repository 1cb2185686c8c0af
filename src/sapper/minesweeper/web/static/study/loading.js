import { post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { watchDrops } from "/static/lib/drop.js";
import { draft, draftRows, setDraft } from "./draft.js";

/** @import { ParsedPosition } from "../messages.js" */

/** Enough of a huge file for the server to see that it is too long. */
const MAX_BYTES_SENT = 257 * 1024;

/**
 * Takes a position from the clipboard, the text box or a file. The server does the reading.
 * @param {(lead: string, more: string, isError: boolean) => void} showStatus
 */
export function watchLoading(showStatus) {
  const page = find("main", HTMLElement);
  const dialog = find("#as-text", HTMLDialogElement);
  const text = find("textarea", HTMLTextAreaElement);
  const errorLine = find("#text-error", HTMLElement);
  const picker = find("#file", HTMLInputElement);

  /** @param {Blob} data */
  async function load(data) {
    try {
      // Read first: a folder fails here, where `post` would take it for a lost connection.
      const bytes = await data.slice(0, MAX_BYTES_SENT).arrayBuffer();
      /** @type {ParsedPosition} */
      const { rows, mines } = await post("/api/minesweeper/position", bytes);
      dialog.close();
      setDraft(rows, mines);
      if (mines === null) find("#mines", HTMLElement).focus();
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : "Choose a text file.";
      if (dialog.open) setText(errorLine, reason);
      else
        showStatus(
          `${data instanceof File ? data.name : "That text"} cannot be read`,
          reason,
          true,
        );
    }
  }

  /** @param {DataTransfer | null} transfer */
  const loadFrom = (transfer) =>
    load(transfer?.files[0] ?? new Blob([transfer?.getData("text") ?? ""]));

  find("#paste", HTMLElement).addEventListener("click", () => {
    const rows = draftRows();
    const size = [rows[0]?.length, rows.length, draft.values.mines].filter(Boolean).join("x");
    text.value = [size, ...rows].join("\n");
    text.select();
    setText(errorLine, "");
  });
  find("#read", HTMLElement).addEventListener("click", () => load(new Blob([text.value])));

  find("#load", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await load(picker.files[0]);
    picker.value = ""; // Otherwise the same file, once corrected, could not be chosen again.
  });

  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if (target instanceof HTMLTextAreaElement) return;
    // A position with no count leaves the focus in Mines, so a field takes only a bare number.
    const isNumber = /^\d+$/.test(clipboardData?.getData("text").trim() ?? "");
    if (isNumber && target instanceof HTMLInputElement && target.type === "number") return;
    event.preventDefault();
    loadFrom(clipboardData);
  });
  watchDrops(page, loadFrom);
}
