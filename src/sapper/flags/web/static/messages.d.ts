// Generated from sapper.flags.messages by `python -m tools.javascript_types`.

export type Rows = string[];
/* */
export type Square = [number, number];
export type Command = Open | Bomb;
/* */
export type Corners = [[number, number], [number, number]];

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
