// Generated from sapper.minesweeper.school.mistake_messages by `python -m tools.javascript_types`.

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

export interface HintStep {
  words: string;
  lights: Highlights;
  /** Where the highlights are, for a screen reader. */
  spoken: string;
  pattern:
    | (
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
        | "counting"
      )
    | null;
  lesson:
    | (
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
        | "counting"
        | "fifty-fifty"
        | "guessing"
      )
    | null;
}
/** The squares that a hint points out. */
export interface Highlights {
  area?: [number, number][];
  /** Row, column, and the letter by which the hint's sentence names that number. */
  numbers?: [number, number, string][];
  mines?: [number, number][];
  safe?: [number, number][];
  guess?: [number, number][];
}
export interface PatternTotal {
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
  clicks: number;
  /** How many of the clicks were blunders or needless guesses. */
  errors: number;
  /** The time before those clicks, with that of the flags that led up to them. */
  spent_ms: number;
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
export interface Weaknesses {
  /** How many of the recent games had a pattern in them. */
  games: number;
  /** Recent games that are still to be studied. Ask again until there are none. */
  unstudied: number;
  /** The weakest first. */
  patterns: PatternTotal[];
  /** Missed positions that can be tried now. */
  due: number;
}
export interface MissedExercise {
  id: string;
  position: Position;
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
  /** A square near the answer. */
  focus: [number, number];
}
export interface MistakeQueue {
  next: MissedExercise | null;
  /** Positions that can be tried now, counting `next`. */
  due: number;
  /** How long until a position that was put off comes back. Null if none was. */
  returns_in_ms: number | null;
}
export interface MistakeVerdict {
  verdict: Verdict;
  /** False once the position is solved cleanly, and so gone. */
  returns: boolean;
}
