// Generated from sapper.server.bodies by `python -m tools.javascript_types`.

/* */
export type Sample = [number, number, number];

/** A reason as it is stored. The code selects the words, and the arguments fill them in. */
export interface CodedReason {
  code: string;
  arguments: {
    [k: string]: string | number;
  };
}
export interface MatchTerms {
  clock_seconds?: number | null;
  increment_seconds?: number;
  claim_seconds?: number;
}
export interface RoomLink {
  id: string;
  address: string;
}
/** The computer at a level, a friend yet to come, or else a person at the creator's screen. */
export interface SeatRequest {
  name?: string;
  computer?: string | null;
  friend?: boolean;
}
export interface NewGame {
  game: string;
  /** Each game has its own options. */
  options?: {
    [k: string]: unknown;
  };
  seats?: SeatRequest[] | null;
  match?: MatchTerms | null;
  /** Whether the lobby shows the invitation. It needs a friend's seat. */
  listed?: boolean;
}
export interface PlayOn {
  /** An index into the steps of the game's review. */
  step: number;
  seat: 0 | 1;
  /** The computer's. By default it is the level in the finished game, or else the strongest. */
  level?: string | null;
}
/** Accepts an invitation. Without a name, the seat gets the player's own. */
export interface Acceptance {
  name?: string;
}
/** Where the pointer was. A sample is a Unix time in milliseconds, and x and y in squares. */
export interface PointerSamples {
  samples: [number, number, number][];
}
export interface NewName {
  name: string;
}
export interface NewPassword {
  password: string;
  current?: string;
}
export interface Credentials {
  name: string;
  password: string;
}
export interface Confirmation {
  confirmed?: boolean;
}
/** The answer to a request that was refused or that failed. */
export interface ErrorAnswer {
  /** A sentence to show to the player. */
  error: string;
  /** The cause, for a program. */
  code: string;
  /** The values that the sentence names. */
  arguments: {
    [k: string]: string | number;
  };
}
export interface EmptyAnswer {}
export interface AcceptedSeat {
  id: string;
  address: string;
  seat: number;
}
export interface Invitation {
  link: string;
  /** The link as a QR code, in a `data:` address. */
  qr: string;
  code: string;
  /** The address of the page on which to type the code. */
  join: string;
  other_links: string[];
  /** Whether another device can open the link, and if not, why. */
  reach: "network" | "loopback" | "offline";
  /** The command that starts this server again, open to other devices. */
  command: string;
}
export interface AccountName {
  name: string | null;
}
export interface SamplesKept {
  kept: number;
}
export interface RankingVerdict {
  /** Why the game does not rank, in words. Null if it does. */
  unranked: string | null;
  unranked_reasons: CodedReason[];
}
export interface HealthStatus {
  status: "ok";
}
/** The fields of a `Destination`, which are all null if no game knows the data. */
export interface Recognised {
  page: string | null;
  route: string | null;
  body: {
    [k: string]: string;
  } | null;
  question: string | null;
  /** Whether the asker has a game in progress on the page that asked. */
  playing: boolean;
}
