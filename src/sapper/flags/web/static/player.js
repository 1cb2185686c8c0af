import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { isSecondPress } from "/static/lib/presses.js";
import { offerReplay } from "/static/replay/link.js";

/** @import { Shown, Snapshot, Square, View } from "./shapes.js" */
/** @typedef {ReturnType<typeof createPlayer>} Player */

const WATCHING = "You are watching.";

/**
 * The person at the page: what they may do next, where their bomb is aimed, and what they are told.
 * It stands between the event queue and the scene.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {(command: object, turn: number) => Promise<string | null>} send
 * @param {() => ReturnType<typeof import("/static/match/match.js").mountMatch>} match
 */
export function createPlayer(page, scene, send, match) {
  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, page);
  const [status, note, bombButton] = [part("status"), part("note"), part("bomb")];
  let [aiming, sending, leaving] = [false, false, true];
  /** @type {Square | null} */
  let aim = null;
  /** A finger cannot hover, so it aims with one tap and drops with another. */
  let byTouch = false;

  /** @param {View} view */
  const isMine = (view) =>
    view.winner === null && !match().idle() && !!scene.game?.yours.includes(view.mover);

  /** @type {(sentence: string, refusal?: boolean) => void} */
  function explain(sentence, refusal = false) {
    const watching = scene.game?.yours.length === 0 && !match().friends();
    setText(note, watching ? `${WATCHING} ${sentence}` : sentence);
    note.toggleAttribute("data-refusal", refusal);
    announce(sentence);
  }

  /** @param {View} view */
  function advice({ last, mover, no_bomb }) {
    if (aiming && aim && byTouch) return "tap the ring again to drop the bomb.";
    if (aiming) return "choose where the bomb drops.";
    if (!no_bomb[mover]) return "open a square, or use your bomb.";
    return last[mover]?.found && !last[mover].bomb ? "go again." : "open a square to find a mine.";
  }

  /** @param {View} view */
  function prompt(view) {
    if (match().idle()) return match().status();
    if (view.winner !== null) return match().status() || scene.words.result(view.winner, view);
    const turn = scene.words.turnOf(view.mover);
    return isMine(view) ? `${turn}: ${advice(view)}` : `${turn}…`;
  }

  function refresh() {
    if (!scene.game) return;
    const { view, yours } = scene.game;
    const [mine, over] = [!leaving && isMine(view), !leaving && view.winner !== null];
    page.dataset.phase = over ? "over" : mine && !sending ? "choosing" : "waiting";
    page.toggleAttribute("data-opening", mine && !aiming && !view.last[view.mover]);
    page.toggleAttribute("data-aiming", aiming);
    bombButton.hidden = over || yours.length === 0 || match().idle();
    bombButton.title = (mine && view.no_bomb[view.mover]) || "Bomb (B)";
    bombButton.setAttribute("aria-disabled", String(!mine || !!view.no_bomb[view.mover]));
    bombButton.setAttribute("aria-pressed", String(aiming));
    part("drop").hidden = !(aim && byTouch);
    part("again").hidden = !over || yours.length === 0 || match().friends();
    offerReplay(over);
    scene.preview(aim);
    setText(status, leaving ? "Laying the mines…" : prompt(view));
  }

  function disarm() {
    [aiming, aim] = [false, null];
    refresh();
  }

  /** The view, if the player may act on it now. Otherwise says why not. */
  function viewToPlay() {
    if (!scene.game?.yours.length || leaving || sending || match().idle()) return null;
    const { view } = scene.game;
    if (isMine(view)) return view;
    explain(view.winner === null ? "Wait for your turn." : "This game is over.", true);
    return null;
  }

  /** @type {(square: Square | null, touch?: boolean) => void} */
  function aimAt(square, touch = false) {
    if (!aiming || sending) return;
    [aim, byTouch] = [square, touch];
    refresh();
  }

  /** @type {(square: Square, touch?: boolean) => Promise<void>} A bomb drops only where it was shown. */
  async function choose(square, touch = false) {
    const view = viewToPlay();
    if (!view) return;
    if (aiming && String(square) !== String(aim)) return aimAt(square, touch);
    if (aiming && isSecondPress()) return; // A double tap only aims.
    sending = true;
    refresh();
    const refusal = await send({ kind: aiming ? "bomb" : "open", square }, view.turn);
    sending = false;
    if (refusal) explain(refusal, true);
    refresh();
  }

  /** @param {number} seat Says what this seat did last, or how the board was left. */
  function report(seat) {
    const view = scene.game?.view;
    const move = view?.last[seat];
    if (view?.winner === null) explain(move ? scene.words.tell(seat, move) : "");
    else
      explain(view?.rows.join("").includes("*") ? "The mines that nobody found are on show." : "");
  }

  return {
    aimAt,
    choose,
    disarm,
    refresh,

    get aiming() {
      return aiming;
    },

    /** @param {Snapshot} snapshot */
    draw(snapshot) {
      scene.draw(snapshot);
      const { goal, mines, mover, last } = snapshot.view;
      setText(part("aim"), `Find ${goal} of the ${mines} mines first.`);
      leaving = false;
      report(last[mover]?.found && !last[mover].bomb ? mover : 1 - mover);
      disarm();
    },

    /** @param {Shown} event */
    async animate(event) {
      const game = scene.game;
      await scene.animate(event);
      if (game !== scene.game) return;
      report(event.seat);
      announce(scene.words.unseen(event.seat, event.table));
      disarm();
    },

    /** Takes the bomb in hand or puts it back, or says why it cannot be used. */
    toggleBomb() {
      const view = viewToPlay();
      if (!view) return;
      const refusal = view.no_bomb[view.mover];
      if (refusal) return explain(refusal, true);
      [aiming, aim] = [!aiming, null];
      explain(aiming ? "It opens a 5×5 area, and then the turn passes." : "");
      refresh();
    },

    drop: () => aim && choose(aim, true),

    /** Takes no more input until the next game is drawn. */
    leave() {
      leaving = true;
      explain("");
      disarm();
    },

    /** @param {string | null} reason Why a new game could not start. */
    complain(reason) {
      if (reason) explain(reason, true);
    },
  };
}
