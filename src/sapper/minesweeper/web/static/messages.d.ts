// Generated from sapper.minesweeper.messages by `python -m tools.javascript_types`.

export type Rows = string[];
/* */
export type Run = [number, number, string];
/* */
export type Square = [number, number];
export type Button = "left" | "right" | "chord";
export type ContestType = "race" | "daily";
export type FirstClick = "safe" | "opening";
export type Command = Open | Chord | Mark | Pause | Resume | Undo | GiveUp | Abandon | AskHelp;
export type Concealed = "mines" | "board";
export type Status = "ready" | "playing" | "paused" | "dead" | "won" | "lost" | "abandoned";
export type Grade = "easy" | "medium" | "hard";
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
export type ExportFormat = "evf" | "mbf";
export type LossKind = "mistake" | "forced" | "unknown";
export type ClickKind =
  "first" | "safe" | "forced" | "needless" | "blunder" | "flag" | "wasted" | "unknown";
export type Lesson =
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
  | "guessing";
export type MeasureFormat = "count" | "milliseconds" | "decimal" | "percent";
export type Kept = "claimed" | "watched" | "played_here";

/** A reason as it is stored. The code selects the words, and the arguments fill them in. */
export interface CodedReason {
  code: string;
  arguments: {
    [k: string]: string | number;
  };
}
export interface Open {
  kind: "open";
  /*   */
  square: [number, number];
}
export interface Chord {
  kind: "chord";
  /*   */
  square: [number, number];
}
/** Names the mark that it wants, so that a page can draw it before the answer comes. */
export interface Mark {
  kind: "mark";
  /*   */
  square: [number, number];
  mark: "H" | "F" | "?";
}
export interface Pause {
  kind: "pause";
}
export interface Resume {
  kind: "resume";
}
export interface Undo {
  kind: "undo";
}
/** Ends the game and shows the mines. */
export interface GiveUp {
  kind: "give_up";
}
/** Ends the game and shows nothing. If a mine has gone off in it, this is giving up. */
export interface Abandon {
  kind: "abandon";
}
/** Makes the game unranked. It is stored before a hint or the chances are shown. */
export interface AskHelp {
  kind: "ask_help";
}
export interface Size {
  width: number;
  height: number;
  mines: number;
}
/** How one of the `Statistics` is named, explained and written. */
export interface MeasureEntry {
  name: string;
  title: string;
  explanation: string;
  format: "count" | "milliseconds" | "decimal" | "percent";
  higher_is_better: boolean | null;
}
/** The measures of a finished game. A ratio that would divide by zero is null. */
export interface Statistics {
  time_ms: number;
  bbbv: number;
  solved_bbbv: number;
  left_clicks: number;
  right_clicks: number;
  chords: number;
  bbbv_per_second: number | null;
  efficiency: number | null;
  solved_share: number | null;
  estimated_ms: number | null;
  clicks: number;
  openings: number;
  islands: number;
  zini: number;
  useful_clicks: number;
  /** ZiNi ÷ clicks. Null unless the board was cleared. */
  zini_efficiency: number | null;
  correctness: number | null;
  throughput: number | null;
  rqp: number | null;
  /** Null on any board but 8×8/10, 16×16/40 and 30×16/99. */
  stnb: number | null;
  level: string;
  imported: boolean;
  /** Why the game does not rank. */
  unranked: string | null;
  unranked_reasons: CodedReason[];
}
/** A finished game's measures as they stood during it. */
export interface RunningMeasures {
  names: string[];
  /** For each step of the replay, a value for each name. Empty if the game has no statistics. */
  steps: (number | null)[][];
}
/** What a page shows around the board. Every view and every patch has all of it. */
export interface Panel {
  status: "ready" | "playing" | "paused" | "dead" | "won" | "lost" | "abandoned";
  mines_left: number;
  deaths: number;
  /** No flag has been placed. */
  nf: boolean;
  /** The time on the clock when it last stopped. */
  elapsed_ms: number;
  running_since_ms: number | null;
  /** The reasons, so far, why the game will not rank. */
  unranked: string[];
  unranked_reasons: CodedReason[];
  statistics: Statistics | null;
  /** An opening was asked for, but the mines left no room for one. */
  cramped: boolean;
  /** The first click waits for a no-guess layout. */
  dealing: boolean;
  /** Why the last search for a no-guess layout failed. */
  refusal: string | null;
  refusal_reason: CodedReason | null;
  /** A safe square to begin at, if the mines were laid before the first click. */
  start_at: [number, number] | null;
  /** In a contest, when the wait after the latest mine ends. */
  frozen_until_ms: number | null;
  /** What is left out because others can still play this layout. */
  concealed: ("mines" | "board") | null;
}
/** The race or daily board that a game belongs to. */
export interface ContestView {
  type: "race" | "daily";
  /** The race's id, or the day as YYYY-MM-DD. */
  id: string;
  starts_ms: number;
  ends_ms: number;
  sudden_death: boolean;
  /** Its name, such as "beginner". The view's own `level` is a translated title. */
  level: string | null;
}
/** What an imported replay file says about itself. */
export interface Source {
  program: string;
  name: string;
  mode: string;
}
/** The click that hit a mine. */
export interface Blast {
  before: string[];
  chord: boolean;
}
export interface View {
  status: "ready" | "playing" | "paused" | "dead" | "won" | "lost" | "abandoned";
  mines_left: number;
  deaths: number;
  nf: boolean;
  elapsed_ms: number;
  running_since_ms: number | null;
  unranked: string[];
  unranked_reasons: CodedReason[];
  statistics: Statistics | null;
  cramped: boolean;
  dealing: boolean;
  refusal: string | null;
  refusal_reason: CodedReason | null;
  start_at: [number, number] | null;
  frozen_until_ms: number | null;
  concealed: ("mines" | "board") | null;
  width: number;
  height: number;
  mines: number;
  level: string | null;
  first_click: "safe" | "opening";
  undo: boolean;
  no_guess: boolean;
  grade: ("easy" | "medium" | "hard") | null;
  rows: string[];
  /** Every mine that went off, even if the move was taken back. */
  hit: [number, number][];
  blast: Blast | null;
  imported: Source | null;
  exports: ("evf" | "mbf")[];
  contest: ContestView | null;
}
/** What a page is shown of one event. */
export interface Patch {
  status: "ready" | "playing" | "paused" | "dead" | "won" | "lost" | "abandoned";
  mines_left: number;
  deaths: number;
  nf: boolean;
  elapsed_ms: number;
  running_since_ms: number | null;
  unranked: string[];
  unranked_reasons: CodedReason[];
  statistics: Statistics | null;
  cramped: boolean;
  dealing: boolean;
  refusal: string | null;
  refusal_reason: CodedReason | null;
  start_at: [number, number] | null;
  frozen_until_ms: number | null;
  concealed: ("mines" | "board") | null;
  kind: string;
  /** The squares to repaint. */
  runs: [number, number, string][];
  /** A pause covers the board or a resume uncovers it, so no square has really changed. */
  masking?: boolean;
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
/** The answer to `hint` and to `better_move`. */
export interface Hint {
  steps: HintStep[];
}
export interface Chances {
  /** The chance of a mine on each square. Empty if the position is too hard to count. */
  chances: number[][];
  safe: [number, number][];
  mines: [number, number][];
  note: string;
}
/** The answer to `verdict`. */
export interface LossVerdict {
  kind: "mistake" | "forced" | "unknown";
  words: string;
  /** Whether `better_move` has a square to show. */
  more: boolean;
  /** That of the move that was missed. */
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
export interface ReviewedClick {
  step: number;
  button: "left" | "right" | "chord";
  /*   */
  square: [number, number];
  kind: "first" | "safe" | "forced" | "needless" | "blunder" | "flag" | "wasted" | "unknown";
  /** The chance of a mine. For a chord, that of its riskiest square. */
  risk: number | null;
  least_risk: number | null;
  /** The nearest square that was proved safe, if the click passed one over. */
  safe: [number, number] | null;
  /** What proved the click safe. For a blunder or a needless guess, the easiest one missed. */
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
  fatal: boolean;
  clock_ms: number;
  /** The time on the game's clock since the click before. */
  spent_ms: number;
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
export interface Review {
  clicks: ReviewedClick[];
  /** Those that came up in the game, easiest first. */
  patterns: PatternTotal[];
}
/** The solver's analysis of a position. */
export interface Study {
  probability: number[][];
  /** The squares proved safe, or else the best guess. Empty if only mines are covered. */
  moves: [number, number][];
  safe: [number, number][];
  mines: [number, number][];
  /** What proves the first of `moves` safe. Left null in a demonstration, as is `lesson`. */
  pattern?:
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
  lesson?:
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
/** Sent in place of a study if the position is impossible, or too hard to count. */
export interface Unsolvable {
  problem: string;
  /** A number that cannot be satisfied. */
  blame: [number, number] | null;
}
export interface DemonstrationStep {
  kind: "first" | "safe" | "guess";
  /*   */
  square: [number, number];
  /** What the click uncovered. */
  runs: [number, number, string][];
  /** The mines newly proved before the click. */
  flags: [number, number][];
  /** What the computer knew when it had to guess. */
  study: Study | null;
}
/** A whole game played by the computer. */
export interface Demonstration {
  size: Size;
  steps: DemonstrationStep[];
  won: boolean;
  ending: string[];
}
/** A position that was read from a text or a file. */
export interface ParsedPosition {
  rows: string[];
  /** Null if the text gives no count. */
  mines: number | null;
}
/** A position that was read from a screenshot. */
export interface ParsedPicture {
  rows: string[];
  mines: null;
  doubtful: [number, number][];
  /** The board's left, top, right and bottom, in the picture's pixels. */
  box: number[];
}
/** What a replay or layout file holds. For a layout, what needs a game is null. */
export interface FileFacts {
  width: number;
  height: number;
  mines: number;
  bbbv: number;
  openings: number;
  islands: number;
  zini: number;
  solved_bbbv: number | null;
  won: boolean | null;
  seconds: number | null;
  nf: boolean | null;
  /** ISO 8601, with a zone only if the file gives one. */
  played: string | null;
  left?: number;
  right?: number;
  chord?: number;
  player?: string;
  program?: string;
  mode?: string;
}
/** The game that was made from an uploaded file. */
export interface Upload {
  width: number;
  height: number;
  mines: number;
  bbbv: number;
  openings: number;
  islands: number;
  zini: number;
  solved_bbbv: number | null;
  won: boolean | null;
  seconds: number | null;
  nf: boolean | null;
  played: string | null;
  left?: number;
  right?: number;
  chord?: number;
  player?: string;
  program?: string;
  mode?: string;
  id: string;
  address: string;
  /** False if the player had uploaded this file before. */
  new: boolean;
  summary: string;
  kept: "claimed" | "watched" | "played_here";
}
/** What became of one file in a batch. */
export interface ReadFile {
  games: Upload[];
  /** The summary of a bare layout, for which a batch starts no game. */
  layout: string | null;
  error: string | null;
}
/** A name that the player's files give, and how many of those games are in their history. */
export interface NameInFiles {
  name: string;
  claimed: number;
  watched: number;
  /** Whether further files with this name count as the player's own. */
  remembered: boolean;
}
export interface GamesChanged {
  games: number;
}
