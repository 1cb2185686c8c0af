import { isTouch } from "/static/board/touch.js";
import { tr } from "/static/lib/i18n.js";
import { allowsUndo, DEFAULT_SIZE, gameOptions, settings } from "./settings.js";
import { initialView, isOver, isRunningContest, spellSize } from "./view.js";

/** @import { Command, Mark, Size, Square, Status, View } from "./messages.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {ReturnType<typeof createPlayer>} Player */

/**
 * The player's actions: sends their commands, and starts, restarts and leaves games.
 * @param {ReturnType<typeof import("/static/lib/room_client.js").createRoomClient>} client
 * @param {Scene} scene
 * @param {ReturnType<typeof import("./previous_game.js").createPreviousGame>} previous
 * @param {(notice: string) => void} showNotice Shows a notice, or with "" takes it away.
 */
export function createPlayer(client, scene, previous, showNotice) {
  let clicked = false;
  /** An undo or a resume is on its way, and clicks may follow it at once. */
  let resuming = false;

  /** @param {Status[]} statuses */
  const hasStatus = (...statuses) =>
    scene.yours && scene.game !== null && statuses.includes(scene.game.status);

  /** A race or a daily board gives one attempt, which only giving up may end. */
  const isOnlyAttempt = () => scene.yours && isRunningContest(scene.game);

  /** Whether the press being handled would end a game under way, and may be an accidental touch. */
  const mayBeAccidental = () => isTouch() && !isOnlyAttempt() && hasStatus("playing", "paused");

  /** @param {Command} command */
  async function send(command) {
    showNotice("");
    const refusal = await client.send(command);
    // Clicks that were on their way when the game stopped are refused, which needs no notice.
    const stopped = scene.frozen || hasStatus("paused", "dead", "won", "lost");
    if (refusal && !stopped) showNotice(refusal);
  }

  /** @param {"undo" | "resume"} kind */
  async function resumePlay(kind) {
    if (resuming) return;
    resuming = true;
    await send({ kind });
    resuming = false;
  }

  /** Ends the game on show, unless it is over or nothing was done in it. */
  function leave() {
    const { game } = scene;
    if (!game || !scene.yours || isOver(game)) return undefined;
    return clicked || !hasStatus("ready") || !game.nf
      ? client.send({ kind: "abandon" })
      : undefined;
  }

  /**
   * Shows the next game before the server has made it.
   * @param {View} view
   * @param {Promise<string | null>} starting
   */
  async function showNext(view, starting) {
    clicked = resuming = false;
    showNotice("");
    scene.clearPendingMarks();
    scene.draw({ view, yours: [0] });
    const refusal = await starting;
    if (!refusal) return;
    previous.forgetIfCurrent();
    showNotice(refusal);
  }

  /** @param {Size | null} [size] */
  function newGame(size = scene.game) {
    if (!size || isOnlyAttempt()) return;
    const { width, height, mines } = size;
    if (scene.game && mayBeAccidental() && !previous.isKept) previous.keep(scene.game);
    else leave();
    const starting = client.next({ size: spellSize(size), ...gameOptions() });
    showNext(initialView({ width, height, mines, ...gameOptions() }), starting);
    settings.change({ size: spellSize(size) });
  }

  /**
   * @param {Square} square
   * @param {Mark["mark"]} mark
   */
  function mark(square, mark) {
    clicked = true;
    scene.showPendingMark(square, mark, send({ kind: "mark", square, mark }));
  }

  /** A game that has not begun takes new options by starting afresh, with its flags. */
  function adoptOptions() {
    const { game } = scene;
    const { first_click, undo, no_guess, grade } = gameOptions();
    if (!game || !hasStatus("ready") || game.start_at) return;
    const sameDeal = game.no_guess === no_guess && game.grade === grade;
    if (sameDeal && game.first_click === first_click && game.undo === undo) return;
    const marked = scene.board.squares().filter((square) => scene.markAt(square) !== "H");
    const marks = marked.map(scene.markAt);
    newGame();
    for (const [n, square] of marked.entries()) mark(square, marks[n] === "?" ? "?" : "F");
  }

  function giveUp() {
    if (hasStatus("dead")) send({ kind: "give_up" });
  }

  function pause() {
    if (hasStatus("playing") && !isOnlyAttempt()) send({ kind: "pause" });
  }

  // Undo may have been switched off after the game began.
  const giveUpIfUndoIsOff = () => allowsUndo() || giveUp();
  scene.watch(giveUpIfUndoIsOff);
  settings.watch(giveUpIfUndoIsOff);

  document.addEventListener("visibilitychange", () => {
    if (document.hidden && settings.values.pause_hidden) pause();
  });

  return {
    newGame,
    mark,
    giveUp,
    giveUpContest: () => isOnlyAttempt() && send({ kind: "give_up" }),
    adoptOptions,
    mayBeAccidental,
    goBack: () => previous.goBack(leave),

    /** @param {boolean} no_guess */
    chooseNoGuess(no_guess) {
      settings.change({ no_guess });
      adoptOptions();
    },

    /** Whether a click on the board can count. */
    get live() {
      return resuming || hasStatus("ready", "playing");
    },

    /**
     * Starts the page's first game.
     * @param {string | null} asked The size in the address, if there is one.
     */
    async open(asked) {
      const size = asked ?? settings.values.size;
      const refusal = await client.start({ size, ...gameOptions() });
      if (!refusal) return settings.change({ size });
      const failure = await client.start({ size: DEFAULT_SIZE, ...gameOptions() });
      showNotice(failure ?? `${refusal} ${tr("Here is a Beginner game instead.")}`);
    },

    /**
     * @param {"open" | "chord"} kind
     * @param {Square} square
     */
    click(kind, square) {
      clicked = true;
      previous.countClick();
      return send({ kind, square });
    },

    restart() {
      const { game } = scene;
      if (isOnlyAttempt() || game?.concealed) return;
      if (game && scene.yours && !hasStatus("ready"))
        showNext(initialView(game), client.again(leave()));
    },

    togglePause: () => (hasStatus("paused") ? resumePlay("resume") : pause()),
    undo: () => hasStatus("dead") && resumePlay("undo"),
  };
}
