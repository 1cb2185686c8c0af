// Generated from sapper.minesweeper.school.drill_messages by `python -m tools.javascript_types`.

/* */
export type Square = [number, number];
export type Pattern =
  | "full"
  | "starved"
  | "1-1"
  | "1-2"
  | "1-2-1"
  | "1-2-2-1"
  | "reduction"
  | "holes"
  | "corners"
  | "chains"
  | "counting";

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
export interface Question {
  position: Position;
  task: string;
  /** The kind of click that the task asks for. */
  tool: "dig" | "flag";
}
export interface NewDrill {
  /** It names the drill in later requests. */
  seed: number;
  question: Question;
}
export interface Solution {
  words: string;
  numbers: [number, number][];
  safe: [number, number][];
  mines: [number, number][];
}
export interface Miss {
  pattern:
    | "full"
    | "starved"
    | "1-1"
    | "1-2"
    | "1-2-1"
    | "1-2-2-1"
    | "reduction"
    | "holes"
    | "corners"
    | "chains"
    | "counting";
  title: string;
  times: number;
}
export interface RunStatus {
  id: string;
  /** Of the drill to answer next, from 0. */
  number: number;
  /** 0 once the run is over. */
  left_ms: number;
  score: number;
  best_before: number;
  missed: Miss[];
}
export interface RunView {
  best: number;
  /** The player's latest run, if any. */
  run: RunStatus | null;
  /** Null unless the clock is running. */
  drill: Question | null;
}
export interface RunVerdict {
  verdict: Verdict;
  run: RunStatus;
}
