import { createSettings } from "/static/lib/settings.js";

const EXAMPLE =
  "0001HHHHH 0002HHHHH 0001HHHHH 110112HHH H10001HHH H21012HHH HH101HHHH HH212HHHH HHHHHHHHH";

/**
 * The position on the analysis page. `mines` is as typed, and so may be blank. `uncropped` is the
 * board as of the last change of size, with the squares that a smaller size has cut off.
 */
export const draft = createSettings("analysis", { rows: EXAMPLE, mines: "14", uncropped: "" });

export const draftRows = () => draft.values.rows.split(" ");

/** @type {(rows: string[], mines: number | null) => void} */
export const setDraft = (rows, mines) =>
  draft.change({ rows: rows.join(" "), mines: String(mines ?? ""), uncropped: "" });

export const clearDraft = () =>
  draft.change({ rows: draft.values.rows.replace(/\S/g, "H"), uncropped: "" });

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
