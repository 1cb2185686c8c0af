import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trn, trp } from "/static/lib/i18n.js";
import { isSecondPress } from "/static/lib/presses.js";

/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { Shown, Square, View } from "./messages.js" */
/** @typedef {import("/static/match/controller.js").Controller<View, Shown>} FlagsController */
/** @typedef {ReturnType<typeof createPlayer>} Player */

/**
 * What Flags adds to the shared controller: aiming the bomb, and the notes on each move.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {FlagsController} controller
 */
export function createPlayer(page, scene, controller) {
  const { showNote, refresh } = controller;
  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, page);
  const bombButton = part("bomb");
  let aiming = false;
  /** @type {Square | null} */
  let aim = null;
  /** A finger cannot hover, so it aims with one tap and drops with another. */
  let byTouch = false;

  function stopAiming() {
    [aiming, aim] = [false, null];
  }

  /** @type {(square: Square | null, touch?: boolean) => void} */
  function aimAt(square, touch = false) {
    if (!aiming || controller.isBusy()) return;
    [aim, byTouch] = [square, touch];
    refresh();
  }

  /** @type {(square: Square, touch?: boolean) => void} A bomb drops only where it was previewed. */
  function choose(square, touch = false) {
    if (aiming && String(square) !== String(aim)) return aimAt(square, touch);
    if (aiming && isSecondPress()) return; // A double tap only aims.
    controller.move({ kind: aiming ? "bomb" : "open", square });
  }

  /** @param {number} seat Says what this seat did last, or how the board was left. */
  function showLastMove(seat) {
    const view = scene.game?.view;
    const move = view?.last[seat];
    if (view?.winner === null) showNote(move ? scene.words.describeMove(seat, move) : "");
    else
      showNote(
        view?.rows.join("").includes("*") ? tr("The mines that nobody found are on show.") : "",
      );
  }

  return {
    aimAt,
    choose,
    onLeave: stopAiming,
    drop: () => aim && choose(aim, true),

    get aiming() {
      return aiming;
    },

    /** @param {Snapshot<View>} snapshot */
    draw(snapshot) {
      scene.draw(snapshot);
      const { goal, mines, mover, last } = snapshot.view;
      setText(
        part("aim"),
        trn(
          "Find {goal} of the {count} mine first.",
          "Find {goal} of the {count} mines first.",
          mines,
          { goal },
        ),
      );
      showLastMove(last[mover]?.found && !last[mover].bomb ? mover : 1 - mover);
      stopAiming();
    },

    /** @param {Shown} event */
    async animate(event) {
      const game = scene.game;
      await scene.animate(event);
      if (game !== scene.game) return;
      showLastMove(event.seat);
      announce(scene.words.spokenDetails(event.seat, event.table));
      stopAiming();
    },

    /** @param {View} view */
    prompt({ last, mover, no_bomb }) {
      if (aiming && aim && byTouch)
        return trp("after “Your turn:”", "tap the ring again to drop the bomb.");
      if (aiming) return trp("after “Your turn:”", "choose where the bomb drops.");
      if (!no_bomb[mover]) return trp("after “Your turn:”", "open a square, or use your bomb.");
      return last[mover]?.found && !last[mover].bomb
        ? trp("after “Your turn:”", "go again.")
        : trp("after “Your turn:”", "open a square to find a mine.");
    },

    /** @type {(view: View, winner: number) => string} */
    result: (view, winner) => scene.words.result(winner, view),

    onRefresh() {
      if (!scene.game) return;
      const { view, yours } = scene.game;
      const [mine, noBomb] = [controller.isMyTurn(), view.no_bomb[view.mover]];
      const invited = typeof controller.client.matchState?.match.open_seat === "number";
      page.toggleAttribute("data-first-turn", mine && !aiming && !view.last[view.mover]);
      page.toggleAttribute("data-aiming", aiming);
      bombButton.hidden = page.dataset.phase === "over" || yours.length === 0 || invited;
      bombButton.title = (mine && noBomb) || tr("Bomb (B)");
      bombButton.setAttribute("aria-disabled", String(!mine || !!noBomb));
      bombButton.setAttribute("aria-pressed", String(aiming));
      part("drop").hidden = !(aim && byTouch);
      scene.preview(aim);
    },

    disarm() {
      stopAiming();
      refresh();
    },

    /** Starts or stops aiming the bomb, or says why it cannot be used. */
    toggleBomb() {
      const view = scene.game?.view;
      if (!view || !controller.checkTurn()) return;
      const refusal = view.no_bomb[view.mover];
      if (refusal) return showNote(refusal, true);
      [aiming, aim] = [!aiming, null];
      showNote(aiming ? tr("It opens a 5×5 area, and then the turn passes.") : "");
      refresh();
    },
  };
}
