import { get, Refusal } from "/static/lib/api.js";
import { isOver, spellSize } from "../view.js";

/** @import { Scene } from "../scene.js" */
/** @import { Summary } from "../summary_messages.js" */
/** @import { Game } from "../view.js" */
/** @typedef {{ room: string, kind: string }} Played */

/** A game that F2 left is asked about this much later, to keep clear of the next game's start. */
const LEFT_GAME_DELAY_MS = 1000;

/** @param {Game} game Games of one kind share a sitting and averages. */
const kindOf = (game) => `${spellSize(game)} ${game.no_guess} ${game.contest?.type}`;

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

  /** @param {Played} played */
  async function ask(played) {
    clearTimeout(timer);
    askedRoom = played.room;
    try {
      const summary = await get(`/api/games/${played.room}/summary`);
      if (askedRoom !== played.room) return;
      latest = { ...played, summary };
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
    if (running && running.room !== played.room) {
      clearTimeout(timer);
      timer = setTimeout(ask, LEFT_GAME_DELAY_MS, running);
      running = null;
    }
    if (game.status !== "ready") running = isOver(game) ? null : played;
    if (isOver(game) && game.statistics && askedRoom !== played.room) ask(played);
  });

  return {
    /** The summary of the game on show, once it is over. */
    get current() {
      const applies = scene.game && isOver(scene.game) && latest?.room === client.room;
      return (applies && latest?.summary) || null;
    },

    /** The last summary of a game of the same kind, whose sitting still goes on. */
    get recent() {
      return scene.game && latest?.kind === kindOf(scene.game) ? latest.summary : null;
    },
  };
}
