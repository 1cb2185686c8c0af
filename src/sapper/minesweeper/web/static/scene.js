import { createBoard } from "/static/board/board.js";
import { createViewport } from "/static/board/viewport.js";
import { find } from "/static/lib/dom.js";
import { play } from "/static/lib/sound.js";
import { createBoardMarks } from "./board_marks.js";
import { createFreeze } from "./freeze.js";
import { createPanel } from "./panel.js";
import { watchTurning } from "./turning.js";

/** @import { Patch, Square, View } from "./messages.js" */
/** @import { Game } from "./view.js" */
/** @typedef {ReturnType<typeof createScene>} Scene */

const MIN_SQUARES_FOR_SWEEP_SOUND = 9;

/**
 * Draws a game of Minesweeper from views and patches. It takes no input and sends nothing.
 * @param {HTMLElement} stage Holds templates/board_frame.html.
 * @param {() => number} now The time on the clock that the game's times were read from.
 */
export function createScene(stage, now) {
  const boardFrame = find(".board-frame", HTMLElement, stage);
  const scroller = find(".scroller", HTMLElement, stage);
  const board = createBoard(find("[role=grid]", HTMLElement, stage));
  const viewport = createViewport(board, { scroller, boardFrame, stage });
  const boardMarks = createBoardMarks(board);
  const panel = createPanel(boardFrame, now);
  const freeze = createFreeze(boardFrame, now, onIdle);
  /** @type {(() => void)[]} */
  const watchers = [];
  /** @type {Game | null} */
  let game = null;
  let yours = false;
  let position = 0;
  let uncovered = 0;
  watchTurning(board, viewport);

  function showPanel() {
    if (!game) return;
    panel.show(game, boardMarks.extraFlags);
    freeze.show(game, yours);
  }

  function onIdle() {
    showPanel();
    for (const watcher of watchers) watcher();
  }

  return {
    board,
    scroller,
    viewport,
    markAt: boardMarks.markAt,
    clearPendingMarks: boardMarks.clearPending,
    onIdle,

    /** The game on show, without its squares. It is null until the first is drawn. */
    get game() {
      return game;
    },

    /** A number that changes whenever the board does. Marks do not count. */
    get position() {
      return position;
    },

    /** How many squares the patches so far have opened. */
    get uncovered() {
      return uncovered;
    },

    /** Whether the player is waiting after a mine, so that no click would count. */
    get frozen() {
      return freeze.active;
    },

    /** False for someone who only watches. */
    get yours() {
      return yours;
    },

    /** @param {() => void} watcher Called whenever the game on show has changed. */
    watch: (watcher) => void watchers.push(watcher),

    /** @param {{ view: View, yours: number[] }} snapshot */
    draw(snapshot) {
      game = snapshot.view;
      position++;
      yours = snapshot.yours.length > 0;
      boardFrame.hidden = false;
      if (boardMarks.draw(snapshot.view)) viewport.reset();
      onIdle();
    },

    /** @param {Patch} patch */
    animate(patch) {
      if (!game) return;
      const { kind, runs, ...changes } = patch;
      game = { ...game, ...changes };
      boardMarks.patch(patch);
      if (runs.length > 0 && kind !== "marked") position++;
      const opened = runs.reduce((sum, [, , marks]) => sum + marks.length, 0);
      if (kind === "opened") uncovered += opened;
      if (kind === "opened") play(opened >= MIN_SQUARES_FOR_SWEEP_SOUND ? "sweep" : "tick");
      else if (kind === "exploded") play("blast");
      else if (kind === "ended" && game.status === "won") play("win");
    },

    /**
     * Shows a mark, and counts it, until the server has answered for it.
     * @param {Square} square
     * @param {string} mark
     * @param {Promise<unknown>} answer
     */
    showPendingMark(square, mark, answer) {
      const remove = boardMarks.showPending(square, mark);
      showPanel();
      answer.then(remove).then(showPanel);
    },

    /**
     * @param {Square[]} squares These look pressed.
     * @param {boolean} tense Whether the face shows its open mouth.
     */
    press(squares, tense) {
      board.showPressed(squares);
      find("#face", HTMLElement, boardFrame).toggleAttribute("data-tense", tense);
    },
  };
}
