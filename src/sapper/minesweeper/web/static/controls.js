import { neighbourhood } from "/static/board/board.js";
import { watchKeys } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { announce } from "/static/lib/announce.js";
import { tr, trn } from "/static/lib/i18n.js";
import { play } from "/static/lib/sound.js";
import { flagging, settings } from "./settings.js";
import { isCovered } from "./view.js";

/** @import { Intent } from "/static/board/gestures.js" */
/** @import { Square } from "./messages.js" */
/** @import { Player } from "./player.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {"open" | "chord" | "mark"} Move */

/**
 * Gives the board's gestures and keys their meaning in Minesweeper.
 * @param {Scene} scene
 * @param {Pick<Player, "live" | "click" | "mark">} player
 * @param {(notice: string) => void} showNotice
 */
export function watchControls(scene, player, showNotice) {
  /** @type {Square[]} */
  let held = [];
  /**
   * Squares stay down until the server answers, or they would flicker up before they open.
   * @type {Set<Square[]>}
   */
  const awaited = new Set();
  const canMove = () => player.live && !scene.frozen;

  // The face also stays as it is until the answer comes. If releasing the button changed the page,
  // Chrome would delay the socket's next message until it had drawn a frame.
  function showPresses() {
    const pressed = [...held, ...[...awaited].flat()];
    scene.press(pressed, pressed.length > 0);
  }

  /**
   * @param {Intent} intent
   * @returns {Move | null}
   */
  function moveFor({ gesture, square }) {
    const { nf, click_chords } = settings.values;
    if (gesture === "both") return "chord";
    if (isCovered(scene.markAt(square))) {
      if (gesture === "right") return "mark";
      if (gesture === "right-up") return null;
      if (gesture === "hold") return flagging() || nf ? "open" : "mark";
      return flagging() ? "mark" : "open";
    }
    // On an opened square the right button may be the start of a chord. If not, it was wasted.
    if (gesture === "right") return null;
    if (gesture === "right-up") return nf ? null : "mark";
    return gesture === "left" && !click_chords && !flagging() ? "open" : "chord";
  }

  /**
   * @param {Move | null} move
   * @param {Square} square
   */
  function pressedBy(move, square) {
    if (move === "chord") return neighbourhood(square);
    return move === "open" ? [square] : [];
  }

  /** @param {Square} square */
  function cycleMark(square) {
    const { nf, questions } = settings.values;
    const mark = scene.markAt(square);
    if (nf && mark !== "F" && mark !== "?") {
      showNotice(tr("NF mode is on, so there are no flags. Switch it off in Settings."));
      return;
    }
    if (mark === "H") player.mark(square, "F");
    else player.mark(square, mark === "F" && questions && !nf ? "?" : "H");
    if (isCovered(mark)) play("flag");
  }

  /**
   * @param {Move | null} move
   * @param {Square} square
   */
  async function makeMove(move, square) {
    if (!move || !canMove()) return;
    if (move === "mark") return cycleMark(square);
    const pressed = pressedBy(move, square);
    awaited.add(pressed);
    const answer = player.click(move, square);
    showPresses();
    await answer;
    awaited.delete(pressed);
    showPresses();
  }

  watchPointer(scene.board, scene.scroller, {
    act: (intent) => makeMove(moveFor(intent), intent.square),
    press(intent) {
      held = intent && canMove() ? pressedBy(moveFor(intent), intent.square) : [];
      showPresses();
    },
  });

  /** @type {(move: Move, square: Square) => Promise<void>} Also tells a screen reader the result. */
  async function makeAndAnnounce(move, square) {
    if (!canMove()) return;
    const [before, cell] = [scene.uncovered, scene.board.cell(square)];
    await makeMove(move, square);
    const opened = scene.uncovered - before;
    if (move === "mark" || (move === "open" && opened <= 1))
      announce(cell.getAttribute("aria-label") ?? "");
    else if (opened === 0) announce(tr("No squares opened."));
    else announce(trn("{count} square opened.", "{count} squares opened.", opened));
  }

  /** @param {Square} square */
  const dig = (square) =>
    makeAndAnnounce(isCovered(scene.markAt(square)) ? "open" : "chord", square);
  watchKeys(scene.board, {
    " ": dig,
    Enter: dig,
    d: dig,
    f: (square) => makeAndAnnounce("mark", square),
    c: (square) => makeAndAnnounce("chord", square),
  });
}
