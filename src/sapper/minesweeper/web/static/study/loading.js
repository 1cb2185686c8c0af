import { post, Refusal } from "/static/lib/api.js";
import { copy } from "/static/lib/dialogs.js";
import { find, make, setText } from "/static/lib/dom.js";
import { watchDrops } from "/static/lib/drop.js";
import { tr, trn } from "/static/lib/i18n.js";
import { passOn, receive } from "/static/lib/pass_on.js";
import { contentsOf } from "/static/lib/transfer.js";
import { draft, draftRows, setDraft } from "./draft.js";
import { draftLink, keepInHistory } from "./link.js";
import { askForMines } from "./mine_count.js";
import { keepPicture } from "./picture.js";

/** @import { Contents } from "/static/lib/transfer.js" */
/** @import { ParsedPicture, ParsedPosition } from "../messages.js" */

/** Enough of a huge file for the server to see that it is too long. */
const MAX_BYTES_SENT = 20_000_001;

/**
 * Takes a position from the clipboard, the text box or a file. The server does the reading.
 * @param {(sentence: string, isError?: boolean) => void} showNotice
 */
export function watchLoading(showNotice) {
  const page = find("main", HTMLElement);
  const dialog = find("#as-text", HTMLDialogElement);
  const text = find("textarea", HTMLTextAreaElement);
  const errorLine = find("#text-error", HTMLElement);
  const picker = find("#file", HTMLInputElement);

  let loads = 0;

  /** @param {Blob} data */
  async function load(data) {
    const turn = ++loads;
    if (data.type.startsWith("image/")) showNotice(tr("Reading the picture…"), false);
    try {
      // Read first: a folder fails here, where `post` would take it for a lost connection.
      const bytes = await data.slice(0, MAX_BYTES_SENT).arrayBuffer();
      /** @type {ParsedPosition | ParsedPicture} */
      const read = await post("/api/minesweeper/position", bytes);
      const picture = "box" in read ? await keepPicture(data, read) : "";
      if (turn !== loads) return;
      dialog.close();
      keepInHistory();
      if ("box" in read) showReading(read, picture);
      else setDraft(read.rows, read.mines);
      if (!draft.values.doubts && !draft.values.mines) askForMines();
    } catch (error) {
      if (turn !== loads) return;
      const reason =
        error instanceof Refusal ? error.message : tr("Choose a text file or a picture.");
      if (dialog.open) setText(errorLine, reason);
      else if (data instanceof File)
        showNotice(tr("{file} cannot be read. {reason}", { file: data.name, reason }));
      else showNotice(tr("That text cannot be read. {reason}", { reason }));
    }
  }

  /** @type {(read: ParsedPicture, picture: string) => void} */
  function showReading({ rows, doubtful }, picture) {
    const [width, height] = [rows[0]?.length, rows.length];
    const level = document.querySelector(
      `#levels [data-size="${width}x${height}"], #levels [data-size="${height}x${width}"]`,
    );
    const mines = level instanceof HTMLOptionElement ? Number(level.value) : null;
    setDraft(rows, mines, doubtful, picture);
    if (mines)
      showNotice(
        trn(
          "A board of this size usually has {count} mine. Change Mines if yours differs.",
          "A board of this size usually has {count} mines. Change Mines if yours differs.",
          mines,
        ),
        false,
      );
    find("#confirm", HTMLElement).focus({ preventScroll: true });
  }

  /**
   * A replay, a layout or a puzzle goes to its own page.
   * @type {(data: Blob, all?: Contents) => Promise<void>}
   */
  async function take(data, all) {
    const turn = ++loads;
    const passed = !data.type.startsWith("image/") && (await passOn(all ?? data));
    if (!passed && turn === loads) await load(data);
  }

  /** @param {DataTransfer | null} transfer */
  const loadFrom = (transfer) =>
    take(transfer?.files[0] ?? new Blob([transfer?.getData("text") ?? ""]), contentsOf(transfer));

  function asText() {
    const rows = draftRows();
    const size = [rows[0]?.length, rows.length, draft.values.mines].filter(Boolean).join("x");
    return [size, ...rows].join("\n");
  }

  /** @type {(value: string, done: string) => Promise<void>} */
  async function copyOut(value, done) {
    const [field, focused] = [
      make("textarea", { class: "copied", readonly: "" }, value),
      document.activeElement,
    ];
    page.append(field);
    const copied = await copy(field);
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    showNotice(copied ? done : tr("The browser did not allow copying."), !copied);
  }
  find("#copy-link", HTMLElement).addEventListener("click", () =>
    copyOut(draftLink(), tr("The link is copied.")),
  );
  find("#copy-text", HTMLElement).addEventListener("click", () =>
    copyOut(asText(), tr("The position is copied as text.")),
  );

  find("#paste", HTMLElement).addEventListener("click", () => {
    text.value = asText();
    text.select();
    setText(errorLine, "");
  });
  find("#read", HTMLElement).addEventListener("click", () => take(new Blob([text.value])));

  find("#load", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await take(picker.files[0]);
    picker.value = ""; // Otherwise the same file, once corrected, could not be chosen again.
  });

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const { target, clipboardData } = event;
    if (target instanceof HTMLTextAreaElement && !clipboardData?.files.length) return;
    // A position with no count leaves the focus in Mines, so a field takes only a bare number.
    const isNumber = /^\d+$/.test(clipboardData?.getData("text").trim() ?? "");
    if (isNumber && target instanceof HTMLInputElement && target.type === "number") return;
    event.preventDefault();
    loadFrom(clipboardData);
  }
  // While capturing, so that the shell's listener sees that the paste was taken.
  addEventListener("paste", onPaste, { capture: true });
  watchDrops(page, loadFrom);
  receive(load);
}
