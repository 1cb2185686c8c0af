import { createSettings } from "/static/lib/settings.js";
import { withRuns } from "../view.js";

const EXAMPLE =
  "0001HHHHH 0002HHHHH 0001HHHHH 110112HHH H10001HHH H21012HHH HH101HHHH HH212HHHH HHHHHHHHH";

/**
 * The position on the analysis page. `mines` is as typed, and so may be blank. `uncropped` is the
 * board as of the last change of size, with the squares that a smaller size has cut off. `doubts`
 * lists the unchecked squares of a screenshot, each as `row,col`, and `picture` is its key.
 */
export const draft = createSettings("analysis", {
  rows: EXAMPLE,
  mines: "14",
  uncropped: "",
  doubts: "",
  picture: "",
});

export const draftRows = () => draft.values.rows.split(" ");

/** Fires `load` when a whole position has replaced the draft. */
export const draftEvents = new EventTarget();

/** @type {(rows: string[], mines: number | null, doubts?: number[][], picture?: string) => void} */
export const setDraft = (rows, mines, doubts = [], picture = "") => {
  draft.change({
    rows: rows.join(" "),
    mines: String(mines ?? ""),
    uncropped: "",
    doubts: doubts.join(" "),
    picture,
  });
  draftEvents.dispatchEvent(new Event("load"));
};

/** @returns {[number, number][]} The unchecked squares that are on the board at its present size. */
export function draftDoubts() {
  const rows = draftRows();
  return [...draft.values.doubts.matchAll(/(\d+),(\d+)/g)]
    .map(([, row, col]) => /** @type {[number, number]} */ ([Number(row), Number(col)]))
    .filter(([row, col]) => rows[row]?.[col]);
}

/** @type {(square: [number, number], mark: string) => void} It also settles a doubt there. */
export function markDraft(square, mark) {
  const rows = withRuns(draftRows(), [[...square, mark]]).join(" ");
  const doubts = draft.values.doubts
    .split(" ")
    .filter((it) => it !== String(square))
    .join(" ");
  if (rows !== draft.values.rows || doubts !== draft.values.doubts) draft.change({ rows, doubts });
}

export const clearDraft = () =>
  draft.change({
    rows: draft.values.rows.replace(/\S/g, "H"),
    uncropped: "",
    doubts: "",
    picture: "",
  });

/** @type {(width: number, height: number) => void} Squares cut off earlier come back. */
export function resizeDraft(width, height) {
  const [shown, kept] = [draftRows(), draft.values.uncropped.split(" ")];
  const whole = Array.from({ length: Math.max(shown.length, kept.length) }, (_, row) => {
    const line = shown[row] ?? "";
    return line + (kept[row] ?? "").slice(line.length);
  });
  const rows = Array.from({ length: height }, (_, row) =>
    (whole[row] ?? "").padEnd(width, "H").slice(0, width),
  );
  draft.change({ rows: rows.join(" "), uncropped: whole.join(" ") });
}
