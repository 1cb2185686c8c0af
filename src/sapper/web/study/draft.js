import { createSettings } from "../lib/settings.js";

const EXAMPLE =
  "0001HHHHH 0002HHHHH 0001HHHHH 110112HHH H10001HHH H21012HHH HH101HHHH HH212HHHH HHHHHHHHH";

/** The position on the analysis page. `mines` is as typed, and so may be blank. */
export const draft = createSettings("analysis", { rows: EXAMPLE, mines: "14" });

export const draftRows = () => draft.values.rows.split(" ");

/** @type {(rows: string[], mines: number | null) => void} */
export const setDraft = (rows, mines) =>
  draft.change({ rows: rows.join(" "), mines: String(mines ?? "") });
