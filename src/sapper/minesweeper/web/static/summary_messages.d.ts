// Generated from sapper.minesweeper.summary_messages by `python -m tools.javascript_types`.

export interface BestTime {
  time_ms: number;
  /** The id of the game that set it. */
  game: string;
}
/** A place in this server's ranking of all time. */
export interface Place {
  place: number;
  /** The ranking's `table`, such as "general" or "no-guess". */
  category: string;
  with_imports: boolean;
}
/** The games of one level and variant since the last long break, up to and with this one. */
export interface Sitting {
  games: number;
  wins: number;
  best_ms: number | null;
  /** The mean of the last five wins, or of all of them if there are fewer. */
  recent_mean_ms: number | null;
  /** Oldest first. */
  win_times_ms: number[];
}
export interface Summary {
  level: string;
  variant: string;
  /** It was the first win at its level and variant that could be a personal best. */
  first_win: boolean;
  /** It beat an earlier best. This stays true after a later game has beaten it. */
  new_best: boolean;
  /** By how much. None unless it was a new best. */
  best_by_ms: number | null;
  /** The player's best as of now, which may be this game or a later one. */
  best: BestTime | null;
  /** None unless this game is the one that stands for its player in the ranking. */
  ranking: Place | null;
  /** By a measure's name, its mean over the `averaged_wins`. Empty if there are none. */
  averages: {
    [k: string]: number | null;
  };
  /** How many unaided wins before this game were averaged: the latest, up to 100. */
  averaged_wins: number;
  sitting: Sitting;
}
