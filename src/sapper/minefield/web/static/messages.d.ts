// Generated from sapper.minefield.messages by `python -m tools.javascript_types`.

/* */
export type Square = [number, number];
export type Origin = [number, number] | "home";
export type Side = "south" | "north";
export type Target = [number, number] | "off";
export type Command = Step | EndTurn | Stir;
export type Place = [number, number] | ("home" | "off");
export type LogEntry =
  Stirred | Laid | Rolled | SetAside | Moved | Rerolled | TurnEnded | Detonated | Refilled | Won;

export interface Step {
  kind: "step";
  origin: [number, number] | "home";
  target: [number, number] | "off";
}
export interface EndTurn {
  kind: "end_turn";
}
/** A player's random value, to be mixed into every die. */
export interface Stir {
  kind: "stir";
  value: string;
}
export interface SquaresBySide {
  south: [number, number][];
  north: [number, number][];
}
export interface NumberBySide {
  south: number;
  north: number;
}
export interface Position {
  board: number[][];
  frozen: [number, number][];
  markers: SquaresBySide;
  home: NumberBySide;
  off: NumberBySide;
  first: "south" | "north";
  turn: "south" | "north";
  dice: number[];
  goal: number;
}
export interface Die {
  face: number;
  active: boolean;
  rerolled: boolean;
  /** It was set aside, though it would have a move by now. A page explains that. */
  missed: boolean;
}
export interface Path {
  origin: [number, number] | "home";
  target: [number, number] | "off";
}
/** A legal move. */
export interface Move {
  origin: [number, number] | "home";
  target: [number, number] | "off";
  captures: boolean;
  gains: boolean;
}
/** The server's commitment to its seed, and the players' values that are mixed into it. */
export interface Seal {
  hash: string;
  stirs: string[];
  stirs_due: number;
}
/** The board and the dice, as they follow from the log alone. */
export interface PublicTable {
  position: Position;
  dice: Die[];
  moves: Move[];
  detonator: number | null;
  craters: [number, number][];
  round: number;
  /** The number that a command must quote. */
  turn: number;
  winner: ("south" | "north") | null;
}
/** The one choice that the guided game takes next. */
export interface Cue {
  /** Null for ending the turn. */
  move: Path | null;
  words: string;
}
export interface Table {
  position: Position;
  dice: Die[];
  moves: Move[];
  detonator: number | null;
  craters: [number, number][];
  round: number;
  turn: number;
  winner: ("south" | "north") | null;
  /** Whether this is the guided game, whose dice are set and owe nothing to the seal. */
  tutorial: boolean;
  cue: Cue | null;
  seal: Seal;
  /** Revealed when the game is over. */
  seed: string | null;
}
/** The stored event, and what a page needs to describe it. */
export interface Moved {
  origin: [number, number] | "home";
  target: [number, number] | "off";
  kind: "moved";
  side: "south" | "north";
  slot: number;
  face: number;
  sent_to: [number, number] | "home" | null;
  /** The rows that the marker gained. */
  gain: number;
  /** The captured marker was on its entry row already, and only moved along it. */
  shifted: boolean;
}
export interface Stirred {
  kind: "stirred";
  side: "south" | "north";
  value: string;
}
/** The 36 dice of the board are rolled. */
export interface Laid {
  kind: "laid";
  board: number[][];
}
/** A turn begins. */
export interface Rolled {
  kind: "rolled";
  side: "south" | "north";
  faces: number[];
}
export interface SetAside {
  kind: "set_aside";
  side: "south" | "north";
  slots: number[];
  faces: number[];
}
export interface Rerolled {
  kind: "rerolled";
  side: "south" | "north";
  slot: number;
  face: number;
}
export interface TurnEnded {
  kind: "turn_ended";
  side: "south" | "north";
  /** By choice; the first roll allowed nothing; or the last die was set aside. */
  why: "stopped" | "no_move" | "no_dice";
}
export interface Detonated {
  kind: "detonated";
  face: number;
  squares: [number, number][];
  sent_home: ["south" | "north", [number, number]][];
}
/** A round begins. These squares get new dice and are frozen; all others thaw. */
export interface Refilled {
  kind: "refilled";
  squares: [number, number][];
  faces: number[];
}
export interface Won {
  kind: "won";
  side: "south" | "north";
}
/** A shown event is a LogEntry with this key added. */
export interface TableAfter {
  table: Table;
}
export interface View {
  position: Position;
  dice: Die[];
  moves: Move[];
  detonator: number | null;
  craters: [number, number][];
  round: number;
  turn: number;
  winner: ("south" | "north") | null;
  tutorial: boolean;
  cue: Cue | null;
  seal: Seal;
  seed: string | null;
  /** It leaves out the stirs, which are in the seal. */
  log: (
    Stirred | Laid | Rolled | SetAside | Moved | Rerolled | TurnEnded | Detonated | Refilled | Won
  )[];
  /** How many entries of the log come from the game that this one is played on from. */
  inherited: number;
}
export interface Choice {
  /** Null for ending the turn. */
  move: Path | null;
  chance: number;
}
export interface Hint {
  /** Tells a page whether the game has moved on since. */
  turn: number;
  /** Best first. */
  choices: Choice[];
}
export interface Chance {
  turn: number;
  chance: number;
}
export interface ReviewStep {
  table: PublicTable;
  /** How many entries of the log come before this step. */
  told: number;
  chance: number;
}
export interface RatedChoice {
  move: Path | null;
  chance: number;
  /** The chance of winning that it gives up against the best choice. */
  loss: number;
  /** The loss is large enough to count as a mistake. */
  slip: boolean;
}
/** A step at which a side made a choice. */
export interface RatedStep {
  table: PublicTable;
  told: number;
  chance: number;
  side: "south" | "north";
  best: Choice;
  played: Choice;
  /** All that the side could have done, best first. */
  choices: RatedChoice[];
  loss: number;
  /** The loss is large enough to count as a mistake. */
  slip: boolean;
}
export interface Forfeit {
  side: "south" | "north";
  /** Null if the board had not been rolled. */
  chance: number | null;
}
/** The indices of the steps with each side's largest mistakes, largest first. */
export interface WorstSteps {
  south: number[];
  north: number[];
}
export interface Review {
  /** Each choice, and then the end of the game. */
  steps: (RatedStep | ReviewStep)[];
  luck: number;
  forfeit: Forfeit | null;
  lost: NumberBySide;
  worst: WorstSteps;
}
