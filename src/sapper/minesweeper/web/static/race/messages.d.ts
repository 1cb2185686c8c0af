// Generated from sapper.minesweeper.race.messages by `python -m tools.javascript_types`.

export type RaceStatus = "waiting" | "countdown" | "running" | "finished";
export type RacerStatus = "waiting" | "racing" | "frozen" | "cleared" | "out";
export type Pace = "casual" | "steady" | "quick";

export interface NewRace {
  size?: string;
  name?: string;
  rounds?: number;
  sudden_death?: boolean;
  /** Whether the lobby shows it. */
  listed?: boolean;
  host_races?: boolean;
  rivals?: ("casual" | "steady" | "quick")[];
  /** The id of a finished game. The race is then one round on its layout, for its maker alone. */
  ghost?: string | null;
}
export interface RacerName {
  name?: string;
}
/** What the host can change between rounds, or at any time for `locked` and `listed`. */
export interface RaceChanges {
  locked?: boolean | null;
  listed?: boolean | null;
  host_races?: boolean | null;
  rivals?: ("casual" | "steady" | "quick")[] | null;
}
export interface RaceLink {
  id: string;
  address: string;
  code: string;
}
export interface Racer {
  seat: number;
  name: string;
  computer: ("casual" | "steady" | "quick") | "ghost" | null;
  /** Whether they have left, after taking part in a round. */
  left: boolean;
  status: "waiting" | "racing" | "frozen" | "cleared" | "out";
  /** From 0 to 1, in the latest round. */
  progress: number;
  /** In the latest round: so far while it runs, and final when it is finished. */
  place: number | null;
  /** In the latest round, once the board is cleared. */
  time_ms: number | null;
  points: number;
  /** Over the finished rounds. It breaks a tie in points. */
  total_ms: number;
  /** The place by points and total time. */
  standing: number;
}
export interface RoundEntry {
  seat: number;
  game: string;
  place: number;
  progress: number;
  time_ms: number | null;
  mines_hit: number;
  points: number;
  /** The time into the round after which no move counted. A computer's game can go on past it. */
  cutoff_ms: number;
}
/** The answer to `GET /api/races/ID`, and each message on `/api/races/ID/socket`. */
export interface Race {
  id: string;
  /** Of the latest round. */
  status: "waiting" | "countdown" | "running" | "finished";
  /** The latest round's number, from 1. It is 0 before the first. */
  round: number;
  rounds: number;
  over: boolean;
  size: string;
  level: string | null;
  sudden_death: boolean;
  locked: boolean;
  listed: boolean;
  /** It is among the racers only if the host races. */
  host_seat: number;
  host_away: boolean;
  is_host: boolean;
  /** Whether the asker may start a round or race again: the host, or a racer if they are away. */
  can_start: boolean;
  /** The asker's own, if they race. */
  seat: number | null;
  /** Whether the host has removed the asker. */
  removed: boolean;
  /** The asker's own game in the latest round. */
  game: string | null;
  starts_ms: number | null;
  ends_ms: number | null;
  now_ms: number;
  /** In the order in which they joined. */
  racers: Racer[];
  /** Each finished round, by place. */
  results: RoundEntry[][];
  /** The id of the race that "Race again" has made. */
  next_race: string | null;
}
