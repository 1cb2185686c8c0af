import { get, Refusal } from "/static/lib/api.js";
import { createSettings } from "/static/lib/settings.js";
import { isOver, spellSize } from "../view.js";

/** @import { Scene } from "../scene.js" */
/** @import { Summary } from "../summary_messages.js" */
/** @import { Game } from "../view.js" */
/** @typedef {{ room: string, kind: string }} Played */

/** A game that F2 left is asked about this much later, to keep clear of the next game's start. */
const LEFT_GAME_DELAY_MS = 1000;
/** A break that ends a sitting, as in records/history.py. */
const LONG_BREAK_MS = 30 * 60_000;

/** The game that last ended in this browser. It leads a reloaded page back to the sitting. */
const lastEnded = createSettings("minesweeper.last_game", { room: "", kind: "", at: 0 });

/** @param {Game} game Games of one kind share a sitting and averages. */
const kindOf = (game) => [spellSize(game), game.no_guess, game.grade, game.contest?.type].join();

/** @param {Game} game */
const continuesSitting = (game) =>
  kindOf(game) === lastEnded.values.kind && Date.now() - lastEnded.values.at < LONG_BREAK_MS;

/**
 * Fetches the summary of each game that the player finishes or leaves.
 * @param {{ readonly room: string }} client
 * @param {Scene} scene
 * @param {() => void} onAnswer
 */
export function createSummaries(client, scene, onAnswer) {
  /** @type {Played & { summary: Summary } | null} */
  let latest = null;
  /** @type {Played | null} The game on show, from its first click until it is over. */
  let running = null;
  let askedRoom = "";
  let timer = 0;

  /**
   * @param {Played} played
   * @param {boolean} justEnded
   */
  async function ask({ room, kind }, justEnded) {
    clearTimeout(timer);
    askedRoom = room;
    try {
      const summary = await get(`/api/games/${room}/summary`);
      if (askedRoom !== room) return;
      latest = { room, kind, summary };
      if (justEnded) lastEnded.change({ room, kind, at: Date.now() });
      onAnswer();
    } catch (error) {
      // A game that is still open, or that has no result, has no summary.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  scene.watch(() => {
    const { game } = scene;
    if (!game || !scene.yours) return;
    const played = { room: client.room, kind: kindOf(game) };
    // The next game is drawn before its room exists.
    if (running && (game.status === "ready" || running.room !== played.room)) {
      clearTimeout(timer);
      timer = setTimeout(ask, LEFT_GAME_DELAY_MS, running, true);
      running = null;
    }
    if (isOver(game) && game.statistics && askedRoom !== played.room) ask(played, running !== null);
    if (!askedRoom && !isOver(game) && continuesSitting(game)) ask(lastEnded.values, false);
    running = isOver(game) || game.status === "ready" ? null : played;
  });

  return {
    /** The summary of the game on show, once it is over. */
    get current() {
      const applies = scene.game && isOver(scene.game) && latest?.room === client.room;
      return (applies && latest?.summary) || null;
    },

    /** The last summary of the sitting that the game on show belongs to. */
    get recent() {
      if (!scene.game || !scene.yours || latest?.room !== lastEnded.values.room) return null;
      return continuesSitting(scene.game) ? latest.summary : null;
    },
  };
}
