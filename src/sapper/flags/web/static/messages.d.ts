// Generated from sapper.flags.messages by `python -m tools.javascript_types`.

export type Rows = string[];
/* */
export type Square = [number, number];
export type Command = Open | Bomb;
/* */
export type Corners = [[number, number], [number, number]];
export type Mistake =
  "missed_mine" | "gave_mines" | "wasted_bomb" | "missed_bomb" | "weaker_square";

export interface Open {
  kind: "open";
  /*   */
  square: [number, number];
}
export interface Bomb {
  kind: "bomb";
  /** The centre of the area. */
  square: [number, number];
}
export interface LastMove {
  bomb: boolean;
  /** The top left and the bottom right of the area. */
  corners: [[number, number], [number, number]];
  opened: number;
  found: number;
}
/** The part of the view that changes. */
export interface Table {
  rows: string[];
  scores: number[];
  bombs: boolean[];
  /** Why each seat could not drop its bomb if it were to move. */
  no_bomb: (string | null)[];
  last: (LastMove | null)[];
  mover: number;
  /** The number that a command must quote. */
  turn: number;
  winner: number | null;
}
/** The first and last line under a bomb aimed at each line, so that a page needs no rule. */
export interface Reach {
  rows: [number, number][];
  cols: [number, number][];
}
export interface View {
  rows: string[];
  scores: number[];
  bombs: boolean[];
  no_bomb: (string | null)[];
  last: (LastMove | null)[];
  mover: number;
  turn: number;
  winner: number | null;
  width: number;
  height: number;
  mines: number;
  goal: number;
  reach: Reach;
}
/** An event to animate, with the table after it. */
export interface Shown {
  kind: string;
  seat: number;
  table: Table;
}
/** A square to open or, for a bomb, the centre of its area. */
export interface Move {
  row: number;
  col: number;
  bomb: boolean;
}
export interface Hint {
  /** Tells a page whether the game has moved on since. */
  turn: number;
  move: Move;
  /** The top left and the bottom right of what the move opens. */
  corners: [[number, number], [number, number]];
  words: string;
}
export interface Chances {
  turn: number;
  /** The chance of a mine on each square, by row. It is 1 on a found mine, and 0 on a number. */
  chances: number[][];
  /** Blue's chance of winning. */
  winning: number;
}
export interface Choice {
  move: Move;
  /** The top left and the bottom right of what the move opens. */
  corners: [[number, number], [number, number]];
  /** The mines that it can expect to find. For one square, that is the chance of a mine. */
  mines: number;
  /** Blue's chance of winning with this move, before it is known what the move shows. */
  chance: number;
}
export interface ReviewStep {
  table: Table1;
  seat: number;
  /** Blue's chance of winning before the move, which is that of the best move. */
  chance: number;
  best: Choice;
  played: Choice;
  /** The chance of winning that the seat gave up against the best move, from 0 to 1. */
  loss: number;
  /** Null unless the loss is large enough to count. */
  mistake: ("missed_mine" | "gave_mines" | "wasted_bomb" | "missed_bomb" | "weaker_square") | null;
  /** Why the best move is best. */
  words: string;
}
/** The board before the move. */
export interface Table1 {
  rows: string[];
  scores: number[];
  bombs: boolean[];
  /** Why each seat could not drop its bomb if it were to move. */
  no_bomb: (string | null)[];
  last: (LastMove | null)[];
  mover: number;
  /** The number that a command must quote. */
  turn: number;
  winner: number | null;
}
/** A move that a player tried at a step of the review. */
export interface TriedMove {
  choice: Choice;
  loss: number;
  /** The loss is large enough to count as a mistake. */
  slip: boolean;
}
export interface ReviewEnd {
  table: Table;
  /** 1 if blue won, and 0 if amber did. */
  chance: number;
}
/** A resignation, a timeout or an absence. */
export interface Forfeit {
  seat: number;
  /** Blue's chance of winning just before it. */
  chance: number;
}
/** Blue's result is `start + luck - lost[0] + lost[1]`, plus the change at any forfeit. */
export interface Review {
  /** One for each move, except those inherited from another game. */
  steps: ReviewStep[];
  end: ReviewEnd;
  /** Blue's chance of winning before the first move. */
  start: number;
  /** What the squares showed added this much to blue's chance. */
  luck: number;
  /** The sum of each seat's losses. */
  lost: number[];
  forfeit: Forfeit | null;
  /** The indices of the steps with each seat's largest mistakes, largest first. */
  worst: number[][];
}
