import { isTouch } from "/static/board/touch.js";
import { DEFAULT_SIZE, gameOptions, settings } from "./settings.js";
import { isOver, spellSize, untouched } from "./view.js";

/** @typedef {import("./view.js").Square} Square */
/** @typedef {import("./view.js").Size} Size */
/** @typedef {ReturnType<typeof createSession>} Session */

/**
 * One player's run of games: what the page asks of the server, and when.
 * @param {ReturnType<typeof import("/static/lib/room_client.js").createRoomClient>} client
 * @param {import("./scene.js").Scene} scene
 * @param {ReturnType<typeof import("./previous_game.js").createPreviousGame>} previous
 * @param {(notice: string) => void} tell Shows a notice, or with "" takes it away.
 */
export function createSession(client, scene, previous, tell) {
  let clicked = false;
  /** An undo or a resume is on its way, and clicks may follow it at once. */
  let reviving = false;

  /** @param {string[]} statuses */
  const is = (...statuses) => scene.yours && statuses.includes(scene.game?.status ?? "");

  /** Whether the press being handled would end a game under way, and may be a finger's slip. */
  const maySlip = () => isTouch() && is("playing", "paused");

  /** @param {object} command */
  async function send(command) {
    tell("");
    const refusal = await client.send(command);
    // Clicks that were on their way when the game stopped are refused, which is no news.
    if (refusal && !is("paused", "dead", "won", "lost")) tell(refusal);
  }

  /** @param {"undo" | "resume"} kind */
  async function revive(kind) {
    if (reviving) return;
    reviving = true;
    await send({ kind });
    reviving = false;
  }

  /** Ends the game on show, unless it is over or nothing was done in it. */
  function leave() {
    const { game } = scene;
    if (!game || !scene.yours || isOver(game)) return undefined;
    return clicked || !is("ready") || !game.nf ? client.send({ kind: "abandon" }) : undefined;
  }

  /**
   * Shows the next game before the server has made it.
   * @param {import("./view.js").View} view
   * @param {Promise<string | null>} starting
   */
  async function showNext(view, starting) {
    clicked = reviving = false;
    tell("");
    scene.forget();
    scene.draw({ view, yours: [0] });
    const refusal = await starting;
    if (!refusal) return;
    previous.forgetIfCurrent();
    tell(refusal);
  }

  /** @param {Size | null} [size] */
  function newGame(size = scene.game) {
    if (!size) return;
    const { width, height, mines } = size;
    if (scene.game && maySlip() && !previous.isKept) previous.keep(scene.game);
    else leave();
    const starting = client.start({ size: spellSize(size), ...gameOptions() });
    showNext(untouched({ width, height, mines, ...gameOptions() }), starting);
    settings.change({ size: spellSize(size) });
  }

  /**
   * @param {Square} square
   * @param {string} mark
   */
  function mark(square, mark) {
    clicked = true;
    scene.expect(square, mark, send({ kind: "mark", square, mark }));
  }

  /** A game that has not begun takes new options by starting afresh, with its flags. */
  function adoptOptions() {
    const { game } = scene;
    const { first_click, undo, no_guess } = gameOptions();
    if (!game || !is("ready") || game.start_at) return;
    if (game.first_click === first_click && game.undo === undo && game.no_guess === no_guess)
      return;
    const marked = scene.board.squares().filter((square) => scene.markAt(square) !== "H");
    const marks = marked.map(scene.markAt);
    newGame();
    for (const [n, square] of marked.entries()) mark(square, marks[n] ?? "F");
  }

  function giveUp() {
    if (is("dead")) send({ kind: "give_up" });
  }

  function pause() {
    if (is("playing")) send({ kind: "pause" });
  }

  // Undo may have been switched off after the game began.
  const makeDeathFinal = () => settings.values.undo || giveUp();
  scene.watch(makeDeathFinal);
  settings.watch(makeDeathFinal);

  document.addEventListener("visibilitychange", () => {
    if (document.hidden && settings.values.pause_hidden) pause();
  });

  return {
    newGame,
    mark,
    giveUp,
    adoptOptions,
    maySlip,
    goBack: () => previous.goBack(leave),

    /** @param {boolean} no_guess */
    chooseNoGuess(no_guess) {
      settings.change({ no_guess });
      adoptOptions();
    },

    /** Whether a click on the board can count. */
    get live() {
      return reviving || is("ready", "playing");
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
      tell(failure ?? `${refusal} Here is a Beginner game instead.`);
    },

    /**
     * @param {"open" | "chord"} kind
     * @param {Square} square
     */
    click(kind, square) {
      clicked = true;
      previous.countDig();
      return send({ kind, square });
    },

    restart() {
      const { game } = scene;
      if (game && scene.yours && !is("ready")) showNext(untouched(game), client.again(leave()));
    },

    togglePause: () => (is("paused") ? revive("resume") : pause()),
    undo: () => is("dead") && revive("undo"),
  };
}
