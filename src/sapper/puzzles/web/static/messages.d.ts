// Generated from sapper.puzzles.messages by `python -m tools.javascript_types`.

export type Rows = string[];
/* */
export type Square = [number, number];
export type Difficulty = "easy" | "medium" | "hard";
export type KindName = "mines" | "lights";
export type Command = Mark | Clear | Undo | Redo;

export interface Mark {
  kind: "mark";
  squares: [number, number][];
  mark: "*" | "x" | ".";
  /** It continues the previous mark, as in a drag, so one undo takes back both. */
  joined?: boolean;
}
export interface Clear {
  kind: "clear";
}
export interface Undo {
  kind: "undo";
}
export interface Redo {
  kind: "redo";
}
export interface View {
  puzzle: "mines" | "lights";
  width: number;
  height: number;
  /** Null for a puzzle that was loaded from a game ID. */
  difficulty: ("easy" | "medium" | "hard") | null;
  /** The date of a puzzle of the day. */
  day: string | null;
  /** The clues: a digit, `#` for a wall, `.` for a blank. Null until they are generated. */
  rows: string[] | null;
  /** The number of mines. Lights has none. */
  total: number | null;
  game_id: string | null;
  /** `*` for a mine or lamp, `x` for a square that is ruled out, `.` for no mark. */
  marks: string[];
  placed: number;
  /** Clues that the marks can no longer meet, and lamps that light each other. */
  broken: [number, number][];
  met: [number, number][];
  lit: [number, number][];
  can_undo: boolean;
  can_redo: boolean;
  solved: boolean;
}
/** An event, with the view after it. */
export interface Shown {
  kind: string;
  table: View;
}
export interface Hint {
  words: string;
  /** Marks to erase. */
  wrong: [number, number][];
  place: [number, number][];
  rule_out: [number, number][];
  /** The squares that the reasoning uses. */
  because: [number, number][];
}
