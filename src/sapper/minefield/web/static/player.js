import { find, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";
import { isSecondPress } from "/static/lib/presses.js";
import { markerOn, other, SIDES, same } from "./places.js";

/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { Move, Place, Side, Table, View } from "./messages.js" */
/** @import { Shown, Spot } from "./places.js" */
/** @typedef {import("/static/match/controller.js").Controller<View, Shown>} MinefieldController */
/** @typedef {ReturnType<typeof createPlayer>} Player */

const WATCHING = tr("You are watching: this game belongs to another browser.");

/** @type {(table: Table) => Move[]} In the guided game, only the move of its script. */
function offeredMoves({ moves, cue }) {
  if (!cue) return moves;
  const { move } = cue;
  return moves.filter((it) => move && same(it.origin, move.origin) && same(it.target, move.target));
}

/**
 * What Minefield adds to the shared controller: the picked marker, and the notes on each event.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {MinefieldController} controller
 */
export function createPlayer(page, scene, controller) {
  const note = find("#note", HTMLElement, page);
  const endButton = find("#end-turn", HTMLButtonElement, page);
  /** @type {Place | null} */
  let picked = null;
  /** @type {{ side: Side, sentence: string } | null} A note on a set-aside die. The side's next roll clears it. */
  let missed = null;
  const { showNote, refresh } = controller;

  /** The table on the player's turn. In an animation the scene is one event ahead of the controller. */
  function myTable() {
    const table = scene.shown;
    const mine = table && controller.isMyTurn() && scene.ownSides.includes(table.position.turn);
    return mine ? table : null;
  }

  /** The table, if the player may move now. Otherwise says why not. */
  const tableToPlay = () => (controller.checkTurn() ? scene.shown : undefined);

  /** @param {string} sentence Removes it from the note, unless another has replaced it. */
  function clearNote(sentence) {
    if (note.textContent === sentence) showNote("");
  }

  /** Keeps the picked marker if it can move again, and picks the only one that can move. */
  function autoPick() {
    const table = myTable();
    const moves = table ? offeredMoves(table) : [];
    const first = moves[0]?.origin ?? null;
    if (moves.every(({ origin }) => same(origin, first))) picked = first;
    else if (!moves.some(({ origin }) => same(origin, picked))) picked = null;
  }

  /** @param {object} command */
  function move(command) {
    showNote("");
    controller.move(command);
  }

  /** @type {(spot: Spot) => Side | null} Picks up a marker of the mover's, if one is there. */
  function pick({ place, side }) {
    const table = myTable();
    if (!table) return null;
    const { position, moves } = table;
    const atHome = place === "home" && position.home[position.turn] > 0;
    const owner = atHome ? (side ?? position.turn) : markerOn(position, place);
    if (owner !== position.turn) return null;
    picked = table.cue?.move?.origin ?? place;
    if (!controller.isBusy() && !moves.some(({ origin }) => same(origin, place)))
      showNote(
        tr("That marker has no move with the active dice. Choose a square to see why."),
        true,
      );
    else if (note.hasAttribute("data-refusal")) showNote("");
    refresh();
    return owner;
  }

  /** @type {(spot: Spot, table: Table) => string} Empty if the spot could be a target. */
  function whyNoTarget({ place, side }, { position }) {
    if (side && side !== position.turn)
      return place === "home"
        ? tr("That is the other side’s Home.")
        : tr("That is the other side’s exit. Yours is across the board.");
    if (place === "home") return tr("You have no marker at Home.");
    if (picked) return "";
    if (markerOn(position, place))
      return tr("That marker is not yours. Pick one of your own first.");
    return tr("Pick one of your markers first, then where it should go.");
  }

  /** @type {(spot: Spot, how?: { dragged?: boolean }) => void} */
  function choose(spot, { dragged = false } = {}) {
    if (dragged ? same(spot.place, picked) : pick(spot)) return;
    const table = tableToPlay();
    if (!table) return;
    if (dragged && spot.place === "home")
      return showNote(tr("No marker goes Home by choice."), true);
    const refusal = whyNoTarget(spot, table);
    if (refusal) return showNote(refusal, true);
    const [origin, target] = [picked, spot.place];
    if (offeredMoves(table).some((it) => same(it.origin, origin) && same(it.target, target))) {
      if (dragged) scene.skipHop();
      picked = target;
    }
    // An illegal move is sent too: the server's refusal says what is wrong with it.
    move({ kind: "step", origin, target });
  }

  /** @param {Shown} event Explains a rule that would look like a bug, until the player next acts. */
  function explainEvent(event) {
    const { words, ownSides } = scene;
    const isOwn = "side" in event && ownSides.includes(event.side);
    if (event.kind === "moved" && event.shifted) showNote(words.shifted(other(event.side)));
    else if (event.kind === "rerolled" && isOwn && words.missed(event.table)) {
      // Not for the opponent's dice: they are gone before it is read, so it would mislead.
      missed = { side: event.side, sentence: words.missed(event.table) };
      showNote(missed.sentence);
    } else if (event.kind === "turn_ended" && event.why === "no_move" && isOwn)
      showNote(words.passed(event.table));
    else if (event.kind === "won" || (event.kind === "rolled" && note.hasAttribute("data-refusal")))
      showNote("");
    else if (event.kind === "rolled" && event.side === missed?.side) clearNote(missed.sentence);
  }

  return {
    pick,
    choose,
    clearNote,
    onIdle: autoPick,
    narrates: true,

    /** @param {Snapshot<View>} snapshot One also follows a reconnection, so the pick is kept. */
    draw(snapshot) {
      scene.draw(snapshot);
      const { goal } = snapshot.view.position;
      const aim = snapshot.view.tutorial
        ? tr("A guided game.")
        : trn("Race {count} marker across.", "Race {count} markers across.", goal);
      setText(find("#aim", HTMLElement, page), aim);
      showNote(scene.words.missed(snapshot.view));
      autoPick();
    },

    /** @param {Shown} event */
    animate(event) {
      if (event.kind === "turn_ended") picked = null;
      const sentence = scene.words.describeEvent(event);
      const route = event.kind === "moved" ? scene.board.routeOf(event) : "";
      if (sentence) controller.showStatus(sentence, route);
      explainEvent(event);
      return scene.animate(event);
    },

    /** @param {View} view */
    progress: ({ position, winner, turn }) => ({
      mover: SIDES.indexOf(position.turn),
      winner: winner && SIDES.indexOf(winner),
      turn,
    }),

    /** @param {View} view */
    prompt({ moves, cue }) {
      if (cue) return cue.words;
      const open = moves.filter(({ origin }) => same(origin, picked));
      if (!moves.some((it) => it.gains))
        return tr("no move gains ground. Move anyway, or End Turn.");
      if (open.length === 0) return tr("pick a glowing marker.");
      if (open.some(({ target }) => target === "off"))
        return tr("take the green exit to leave the board.");
      return open.some((it) => it.captures)
        ? tr("the red crosshair captures.")
        : tr("move to a green ring.");
    },

    /** @param {View} view */
    result: (view) => scene.words.result(view),
    /** @param {View} view */
    notYourTurn: ({ position }) =>
      tr("Wait for {name}’s turn to end.", { name: scene.words.name(position.turn) }),
    /** @param {string} sentence */
    spectatorNote: (sentence) => sentence || WATCHING,

    onRefresh() {
      const table = scene.shown;
      if (!table || page.hasAttribute("data-no-board")) return;
      const choosing = page.dataset.phase === "choosing";
      page.toggleAttribute("data-first-turn", choosing && table.round === 1 && !table.tutorial);
      endButton.hidden = page.dataset.phase === "over";
      endButton.setAttribute("aria-disabled", String(!choosing));
      const shouldEnd = table.cue ? !table.cue.move : !table.moves.some((it) => it.gains);
      endButton.toggleAttribute("data-suggested", choosing && shouldEnd);
      if (controller.isBusy()) return;
      scene.showSelection({
        moves: choosing ? offeredMoves(table) : [],
        picked: choosing ? picked : null,
      });
    },

    onLeave() {
      picked = null;
    },

    unpick() {
      picked = myTable()?.cue?.move?.origin ?? null;
      refresh();
    },

    endTurn() {
      // The second half of a double press would throw away the next turn.
      if (!isSecondPress() && tableToPlay()) move({ kind: "end_turn" });
    },

    /** @param {number} slot */
    explainDie(slot) {
      const die = tableToPlay()?.dice[slot];
      if (die?.active)
        showNote(
          tr("Move a marker onto a square that shows {face} to spend this die.", {
            face: die.face,
          }),
        );
      else if (die)
        showNote(
          tr("This {face} had no move, so it is set aside for the whole turn.", { face: die.face }),
        );
    },
  };
}
