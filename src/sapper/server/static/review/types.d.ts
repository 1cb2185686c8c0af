// What a game gives to the shared review. Every chance is that of seat 0.

/** What a move cost against the best one. */
export interface Cost {
  loss: number;
  /** The loss is large enough to count as a mistake. */
  slip: boolean;
}

/** A choice that was made in the game. A move's words follow a colon: "end the turn". */
export interface Rating extends Cost {
  seat: number;
  /** Names the choice in the list of the worst moves. */
  title: string;
  played: string;
  best: string;
  /** The best move and why it is best, in whole sentences. */
  reason?: string;
}

export interface Step {
  chance: number;
  /** The last step is the end of the game, and has none. */
  rating?: Rating;
}

export interface Report {
  steps: Step[];
  /** The sum of each seat's losses. */
  lost: number[];
  /** The steps with each seat's largest mistakes, largest first. */
  worst: number[][];
  forfeit: { seat: number; chance: number | null } | null;
}

/** The moves to draw over a step. */
export interface Marks {
  /** Whether to draw the move that was played as the worse one. */
  played: boolean;
  /** Which move to draw as the best. The move that was played can be as good as the coach's. */
  best: "best" | "played" | null;
}

export interface ReviewedGame extends Report {
  /** What the game calls its luck. */
  luck: string;
  /** How to try a move, as a sentence. */
  howToTry: string;
  /** Draws the board at a step, and forgets any move that was being tried. */
  draw(at: number, marks: Marks): void;
  /** Adds the best move to the board, beside the move that was tried. */
  drawBest(): void;
  /** Readies the board for moves to be tried, and gives it the focus. */
  startTrying(): void;
}
