import { createBoard } from "/static/board/board.js";
import { createViewport } from "/static/board/viewport.js";
import { find } from "/static/lib/dom.js";
import { play } from "/static/lib/sound.js";
import { paintScoreboard } from "./scoreboard.js";
import { createWords } from "./words.js";

/** @import { Corners, LastMove, Shown, Square, View } from "./messages.js" */
/** @typedef {import("/static/lib/event_queue.js").Snapshot<View>} Snapshot */
/** @typedef {ReturnType<typeof createScene>} Scene */

/** How long the computer seems to think: before its first move of a turn, and before each more. */
const [THINK_MS, AGAIN_MS] = [900, 600];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Draws a game of Flags. It takes no input and holds no rules.
 * @param {HTMLElement} page
 * @param {() => number} durationScale Scales every pause.
 */
export function createScene(page, durationScale) {
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, page);
  const [scroller, blast, crosshair] = [part(".scroller"), part("#blast"), part("#crosshair")];
  const board = createBoard(part("[role=grid]"));
  const [boardFrame, stage] = [part(".board-frame"), part(".stage")];
  // A move can land anywhere, so no part of the board starts out of sight.
  const viewport = createViewport(board, { scroller, boardFrame, stage, inFull: true });
  /** @type {Snapshot | null} */
  let game = null;
  let words = createWords({ seats: [], yours: [] });
  let previousSeat = -1;

  /** @type {(mark: HTMLElement, corners: Corners | undefined) => void} */
  function placeMark(mark, corners) {
    mark.hidden = !corners;
    if (!corners) return;
    const [[top, left], [bottom, right]] = corners;
    const { width, height } = board.shape;
    const gaps = [top / height, 1 - (right + 1) / width, 1 - (bottom + 1) / height, left / width];
    mark.style.inset = gaps.map((gap) => `${gap * 100}%`).join(" ");
    mark.style.setProperty("--across", String(right - left + 1));
  }

  /** @param {number} seat */
  const lastMark = (seat) => part(`.fl-last[data-seat="${seat}"]`);

  /** @param {View} view */
  function paint(view) {
    for (const square of board.squares()) {
      const mark = view.rows[square[0]]?.[square[1]] ?? "";
      if (board.cell(square).dataset.look !== mark) board.paint(square, mark, words.label(mark));
    }
    for (const seat of [0, 1]) placeMark(lastMark(seat), view.last[seat]?.corners);
    paintScoreboard(part(".fl-scoreboard"), view, words, game?.yours[0] ?? 0);
  }

  /** @type {(seat: number, move: LastMove) => void} Plays a move's sound, and flashes its mark. */
  function highlight(seat, { bomb, found, opened }) {
    if (bomb) play("blast");
    else if (found) play("flag");
    else play(opened > 1 ? "sweep" : "tick");
    if (!game?.yours.includes(seat))
      lastMark(seat).scrollIntoView({ block: "nearest", inline: "nearest" });
    if (reducedMotion.matches) return;
    const from = bomb ? { backgroundColor: "#ffd257" } : { scale: 1.8, opacity: 0 };
    lastMark(seat).animate([{ ...from, offset: 0 }], {
      duration: (bomb ? 700 : 220) * durationScale(),
    });
  }

  /** @type {(shown: Snapshot, event: Shown) => void} */
  function showMove(shown, { seat, table }) {
    shown.view = { ...shown.view, ...table };
    paint(shown.view);
    const [move, { yours }] = [table.last[seat], shown];
    if (table.winner !== null) play(yours.length && !yours.includes(table.winner) ? "lose" : "win");
    else if (move) highlight(seat, move);
    previousSeat = seat;
  }

  return {
    board,
    scroller,
    viewport,
    placeMark,

    /** The game as it is drawn. */
    get game() {
      return game;
    },

    get words() {
      return words;
    },

    /** @param {Snapshot} snapshot */
    draw(snapshot) {
      game = { ...snapshot };
      words = createWords(snapshot);
      boardFrame.hidden = false;
      const reshaped = board.reshape(snapshot.view);
      paint(snapshot.view);
      if (reshaped) viewport.reset();
    },

    /** @param {Shown} event */
    async animate(event) {
      const shown = game;
      if (shown?.seats[event.seat]?.computer && event.table.winner === null) {
        const pause = (event.seat === previousSeat ? AGAIN_MS : THINK_MS) * durationScale();
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
      if (shown && shown === game) showMove(shown, event);
    },

    /** @param {Square | null} centre Shows what a bomb aimed here would open. */
    preview(centre) {
      const reach = game?.view.reach;
      const [rows, cols] = centre ? [reach?.rows[centre[0]], reach?.cols[centre[1]]] : [];
      placeMark(crosshair, centre ? [centre, centre] : undefined);
      placeMark(
        blast,
        rows &&
          cols && [
            [rows[0], cols[0]],
            [rows[1], cols[1]],
          ],
      );
    },
  };
}
