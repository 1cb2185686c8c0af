// Shows a screenshot beside the board, and steps through its doubtful squares.

import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { describeSquare } from "/static/lib/words.js";
import { draft, draftDoubts, draftRows, markDraft } from "./draft.js";
import { askForMines } from "./mine_count.js";

/** @import { ParsedPicture } from "../messages.js" */

const [MAX_KEPT, MAX_SIDE_PX] = [8, 2000];
/** @type {Map<string, { canvas: HTMLCanvasElement, width: number, height: number }>} */
const pictures = new Map();

/** @type {(file: Blob, read: ParsedPicture) => Promise<string>} Keeps the board's part, by a key. */
export async function keepPicture(file, { rows, box: [left = 0, top = 0, right = 1, bottom = 1] }) {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return "";
  const [across, down] = [right - left, bottom - top];
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(across, down));
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: across * scale, height: down * scale });
  canvas
    .getContext("2d")
    ?.drawImage(image, left, top, across, down, 0, 0, canvas.width, canvas.height);
  image.close();
  const key = String(Date.now());
  pictures.set(key, { canvas, width: rows[0]?.length ?? 1, height: rows.length });
  for (const old of [...pictures.keys()].slice(0, -MAX_KEPT)) pictures.delete(old);
  return key;
}

/** @param {import("./analysis_board.js").AnalysisBoard} analysisBoard */
export function watchPicture({ board, panTo }) {
  const frame = find("#picture", HTMLElement);
  const panel = find("#doubts", HTMLElement);
  const piece = find("#piece", HTMLCanvasElement);
  const buttons = [...panel.querySelectorAll("button")];

  draft.watch(() => {
    const picture = pictures.get(draft.values.picture);
    frame.hidden = piece.hidden = !picture;
    frame.replaceChildren(picture?.canvas ?? "");
    const doubts = draftDoubts();
    const [square] = doubts;
    for (const cell of board.element.querySelectorAll("[data-doubt]")) {
      cell.removeAttribute("data-doubt");
      cell.removeAttribute("aria-invalid");
    }
    for (const it of doubts) {
      board.cell(it).dataset.doubt = it === square ? "current" : "later";
      board.cell(it).setAttribute("aria-invalid", "true");
    }
    panel.hidden = !square;
    if (!square) return;
    panTo(square);
    const [row, col] = square;
    setText(
      find("#doubt-title", HTMLElement),
      tr("What is in {square}?", { square: describeSquare(square) }),
    );
    for (const it of buttons)
      it.setAttribute("aria-current", String(it.value === draftRows()[row]?.[col]));
    const pen = piece.getContext("2d");
    if (!picture || !pen) return;
    const [side, { canvas, width, height }] = [piece.width / 2, picture];
    pen.clearRect(0, 0, piece.width, piece.height);
    pen.drawImage(canvas, (0.5 - col) * side, (0.5 - row) * side, width * side, height * side);
    Object.assign(pen, { strokeStyle: "#d81b9a", lineWidth: 5 });
    pen.strokeRect(side / 2, side / 2, side, side);
  });

  // The panel takes room from the board, which is laid out again only after it has been drawn.
  new ResizeObserver(() => draftDoubts().slice(0, 1).forEach(panTo)).observe(board.element);

  /** @param {string} [mark] Without one, the square is confirmed as it was read. */
  function settle(mark) {
    const [square] = draftDoubts();
    if (square) markDraft(square, mark || (draftRows()[square[0]]?.[square[1]] ?? "H"));
    if (!panel.hidden) return;
    if (draft.values.mines)
      find(".solver-status", HTMLElement).scrollIntoView({ block: "nearest" });
    else askForMines();
  }
  for (const button of buttons) button.addEventListener("click", () => settle(button.value));
  panel.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation(); // Otherwise the key would draw on the square under the mouse.
    if (event.repeat) event.preventDefault();
    else if (/^[0-8hf*]$/i.test(event.key)) settle(event.key.toUpperCase());
  });
}
