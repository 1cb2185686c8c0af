// Generated from sapper.rooms.messages by `python -m tools.javascript_types`.

export type Reason = "played" | "resigned" | "time" | "absence" | "cancelled";
export type ServerMessage = Snapshot | Update | MatchUpdate | Refused | Repeat | Started | Pong;

export interface SeatView {
  name: string | null;
  /** The computer's level, or null for a person. */
  computer: string | null;
}
export interface ResultView {
  winner: number | null;
  reason: "played" | "resigned" | "time" | "absence" | "cancelled";
}
export interface ClockView {
  seconds: number | null;
  increment_seconds: number;
  /** Each seat's time as of `since_ms`. */
  left_ms: number[];
  running: number | null;
  since_ms: number;
}
export interface RoomLink {
  id: string;
  address: string;
}
/** What surrounds a game for two. Each list has one item for each seat. */
export interface MatchView {
  /** Whether two different people hold the seats, or will. */
  friends: boolean;
  open_seat: number | null;
  turn: number | null;
  present: boolean[];
  claim_seconds: number;
  /** From when a win can be claimed against an absent seat. */
  claim_at_ms: (number | null)[];
  clock: ClockView | null;
  result: ResultView | null;
  score: number[];
  can_call_off: boolean;
  /** When a timed game is called off, unless both sides have moved by then. */
  call_off_at_ms: number | null;
  rematch_offer: number | null;
  rematch_declined: number | null;
  rematch: RoomLink | null;
}
/** The whole game. It is sent on connecting, and again when a friend takes the open seat. */
export interface Snapshot {
  type: "snapshot";
  seq: number;
  seats: SeatView[];
  yours: number[];
  view: unknown;
  now_ms: number;
  match: MatchView | null;
}
/** One new entry of the log. */
export interface Update {
  type: "update";
  seq: number;
  events: unknown[];
  /** The command's id. Only the seat that sent the command gets it. */
  id?: string | null;
  now_ms: number;
  match: MatchView | null;
}
/** A player has connected or left. */
export interface MatchUpdate {
  type: "match";
  now_ms: number;
  match: MatchView | null;
}
export interface Refused {
  type: "refused";
  id: string | null;
  reason: string;
  code: string;
  /** The values that the sentence in `reason` names. */
  arguments: {
    [k: string]: string | number;
  };
}
/** The command with this id had been played already. */
export interface Repeat {
  type: "repeat";
  id: string;
}
/** The socket has moved to the game that was asked for. That game's snapshot follows. */
export interface Started {
  type: "started";
  id: string;
  game: RoomLink;
}
export interface Pong {
  type: "pong";
  now_ms: number;
}
/** What a replay holds besides the game itself. */
export interface ReplayFacts {
  seats: SeatView[];
  yours: number[];
  result: ResultView | null;
  open_seat: number | null;
  /** The pointer's samples: a time, and then x and y in squares. */
  path: [number, number, number][];
}
export interface ReplayStep {
  at_ms: number;
  events: unknown[];
}
export interface Replay {
  seats: SeatView[];
  yours: number[];
  result: ResultView | null;
  open_seat: number | null;
  path: [number, number, number][];
  /** The view at the start. */
  view: {
    [k: string]: unknown;
  };
  steps: ReplayStep[];
}
