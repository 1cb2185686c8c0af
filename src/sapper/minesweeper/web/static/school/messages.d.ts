// Generated from sapper.minesweeper.school.messages by `python -m tools.javascript_types`.

export type Rows = string[];
/* */
export type Square = [number, number];

export interface Click {
  kind: "dig" | "flag" | "chord";
  /*   */
  square: [number, number];
}
/** What the player sees of an exercise. */
export interface Position {
  rows: string[];
  /** Mines less flags, if the exercise gives the total. */
  mines_left: number | null;
  /** Null unless the exercise limits the clicks. */
  clicks_left: number | null;
}
/** The answer to a click. */
export interface Verdict {
  /** `right` leaves more to do. After `wrong` and `idle` the position is as it was. */
  outcome: "right" | "done" | "wrong" | "idle" | "out_of_clicks";
  words: string;
  position: Position;
  /** A layout that fits the numbers and proves the click wrong, as a lost game shows it. */
  counterexample?: string[] | null;
  /** The chance of a mine on each square, after a guess. */
  chances?: number[][] | null;
}
/** The answer to "Show me". */
export interface Suggestion {
  words: string;
  /** Null if the exercise can no longer be finished. */
  click: Click | null;
  /** The numbers to look at. */
  numbers: [number, number][];
}
