import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { isSecondPress } from "/static/lib/presses.js";
import { markerOn, other, same } from "./shapes.js";

/** @import { Scene } from "./scene.js" */
/** @import { Place, Shown, Side, Snapshot, Spot, Table } from "./shapes.js" */
/** @typedef {ReturnType<typeof createPlayer>} Player */

const WATCHING = "You are watching: this game belongs to another browser.";

/**
 * The person at the page: what they have picked, what they may do next, and what they are told.
 * It stands between the event queue and the scene.
 * @param {HTMLElement} page
 * @param {Scene} scene
 * @param {(command: object, turn: number) => Promise<string | null>} send
 * @param {() => void} changed Called whenever the phase or the table may have changed.
 * @param {() => { friends: () => boolean, status: () => string }} match
 */
export function createPlayer(page, scene, send, changed, match) {
  const status = find("#status", HTMLElement, page);
  const note = find("#note", HTMLElement, page);
  const aim = find("#aim", HTMLElement, page);
  const endButton = find("#end-turn", HTMLButtonElement, page);
  const againButton = find("#again", HTMLButtonElement, page);
  /** @type {Place | null} */
  let picked = null;
  let animating = true;
  let sending = false;
  /** @type {Side | null} Whose set-aside die the note is about. Their next roll outdates it. */
  let missedBy = null;

  /** @param {Table} table */
  const isOver = (table) => table.winner !== null || scene.calledOff;

  /** @param {Table} table */
  const isMine = (table) => !isOver(table) && scene.held.includes(table.position.turn);

  /** @type {(sentence: string, unseen?: string) => void} `unseen` is for those who only hear it. */
  function say(sentence, unseen = "") {
    if (unseen || sentence !== status.textContent) announce(`${sentence} ${unseen}`.trim());
    setText(status, sentence);
  }

  /** @param {Shown} event */
  function route(event) {
    if (event.kind !== "moved") return "";
    return `From ${scene.board.nameOf(event.origin)} to ${scene.board.nameOf(event.target)}.`;
  }

  /** @type {(sentence: string, refusal?: boolean) => void} */
  function explain(sentence, refusal = false) {
    setText(note, sentence || (scene.held.length || match().friends() ? "" : WATCHING));
    note.toggleAttribute("data-refusal", refusal);
    missedBy = null;
  }

  /** @param {Table} table */
  function advice({ moves }) {
    const open = moves.filter(({ origin }) => same(origin, picked));
    if (!moves.some((move) => move.gains)) return "no move gains ground. Move anyway, or End Turn.";
    if (open.length === 0) return "pick a glowing marker.";
    if (open.some(({ target }) => target === "off"))
      return "take the green exit to leave the board.";
    if (open.some((move) => move.captures)) return "the red crosshair captures.";
    return "move to a green ring.";
  }

  /** @param {Table} table */
  function prompt(table) {
    if (scene.calledOff) return match().status();
    if (table.winner) return match().status() || scene.words.result(table.winner, table);
    const turn = scene.words.turnOf(table.position.turn);
    return isMine(table) ? `${turn}: ${advice(table)}` : `${turn}…`;
  }

  function refresh() {
    const table = scene.shown;
    if (!table || page.hasAttribute("data-unlaid")) return;
    const choosing = !animating && !sending && isMine(table);
    const over = !animating && isOver(table);
    page.dataset.phase = over ? "over" : choosing ? "choosing" : "waiting";
    page.toggleAttribute("data-opening", choosing && table.round === 1);
    endButton.setAttribute("aria-disabled", String(!choosing));
    endButton.toggleAttribute("data-urged", choosing && !table.moves.some((move) => move.gains));
    againButton.hidden = !over || scene.held.length === 0 || match().friends();
    endButton.hidden = over;
    changed();
    if (animating || sending) return;
    scene.offer({ moves: choosing ? table.moves : [], picked: choosing ? picked : null });
    say(prompt(table));
  }

  /** Keeps the marker in hand if it can go on, and picks the only one that can move. */
  function onIdle() {
    const moves = scene.shown && isMine(scene.shown) ? scene.shown.moves : [];
    const first = moves[0]?.origin ?? null;
    if (moves.every(({ origin }) => same(origin, first))) picked = first;
    else if (!moves.some(({ origin }) => same(origin, picked))) picked = null;
    animating = false;
    refresh();
  }

  /** @type {(command: object, table: Table) => Promise<void>} */
  async function submit(command, table) {
    explain("");
    sending = true;
    refresh();
    const refusal = await send(command, table.turn);
    sending = false;
    if (refusal) explain(refusal, true);
    refresh();
  }

  /** The table, if the player may act on it now. Otherwise says why not. */
  function tableToPlay() {
    const table = scene.shown;
    if (!table || scene.held.length === 0 || page.hasAttribute("data-unlaid")) return null;
    if (isOver(table)) explain("This game is over.");
    else if (!isMine(table))
      explain(`Wait for ${scene.words.whose(table.position.turn)} turn to end.`, true);
    return isMine(table) && !animating && !sending ? table : null;
  }

  /** @type {(spot: Spot) => Side | null} Picks up a marker of the mover's, if one is there. */
  function pick({ place, side }) {
    const table = scene.shown;
    if (!table || !isMine(table)) return null;
    const { position, moves } = table;
    const atHome = place === "home" && position.home[position.turn] > 0;
    const owner = atHome ? (side ?? position.turn) : markerOn(position, place);
    if (owner !== position.turn) return null;
    picked = place;
    if (!animating && !moves.some(({ origin }) => same(origin, place)))
      explain("That marker has no move with the active dice. Choose a square to see why.", true);
    else if (note.hasAttribute("data-refusal")) explain("");
    refresh();
    return owner;
  }

  /** @type {(spot: Spot, table: Table) => string} Why a spot is no target at all, if it is not. */
  function misunderstanding({ place, side }, { position }) {
    if (side && side !== position.turn)
      return place === "home"
        ? "That is the other side’s Home."
        : "That is the other side’s exit. Yours is across the board.";
    if (place === "home") return "You have no marker at Home.";
    if (picked) return "";
    if (markerOn(position, place)) return "That marker is not yours. Pick one of your own first.";
    return "Pick one of your markers first, then where it should go.";
  }

  /** @type {(spot: Spot, how?: { dragged?: boolean }) => void} */
  function choose(spot, { dragged = false } = {}) {
    if (dragged ? same(spot.place, picked) : pick(spot)) return;
    const table = tableToPlay();
    if (!table) return;
    if (dragged && spot.place === "home") return explain("No marker goes Home by choice.", true);
    const objection = misunderstanding(spot, table);
    if (objection) return explain(objection, true);
    const [origin, target] = [picked, spot.place];
    if (table.moves.some((move) => same(move.origin, origin) && same(move.target, target))) {
      if (dragged) scene.skipHop();
      picked = target;
    }
    // A move that is not on offer is sent too: the server's refusal says what is wrong with it.
    submit({ kind: "step", origin, target }, table);
  }

  /** @param {Shown} event Explains what would look like a bug, until the player next acts. */
  function remark(event) {
    const { words, held } = scene;
    if (event.kind === "moved" && event.shifted) explain(words.shifted(other(event.side)));
    else if (event.kind === "rerolled" && words.missed(event.table)) {
      // Another's dice are gone by the time it is read, and it would seem to be about the player's.
      if (!held.includes(event.side)) return;
      explain(words.missed(event.table));
      missedBy = event.side;
    } else if (event.kind === "rolled" && event.side === missedBy) explain("");
    else if (event.kind === "turn_ended" && event.why === "no_move" && held.includes(event.side))
      explain(words.passed(event.table));
    else if (event.kind === "won" || (event.kind === "rolled" && note.hasAttribute("data-refusal")))
      explain("");
  }

  return {
    pick,
    choose,
    onIdle,
    explain,

    /** @param {Snapshot} snapshot One also follows a reconnection, so the marker stays in hand. */
    draw(snapshot) {
      scene.draw(snapshot);
      setText(aim, `Race ${snapshot.view.position.goal} markers across.`);
      explain(scene.words.missed(snapshot.view));
      onIdle();
    },

    /** @param {Shown} event */
    animate(event) {
      animating = true;
      if (event.kind === "turn_ended") picked = null;
      const sentence = scene.words.tell(event);
      if (sentence) say(sentence, route(event));
      remark(event);
      refresh();
      return scene.animate(event);
    },

    /** @param {string} delay Why the board is not rolled yet, if that may take a while. */
    hold(delay) {
      const sentence = match().status() || delay;
      if (!sentence) return;
      animating = true;
      page.dataset.phase = "waiting";
      page.toggleAttribute("data-unlaid", true);
      say(sentence);
      setText(note, "");
    },

    /** Takes no more input until the next game is drawn. */
    leave() {
      animating = true;
      picked = null;
      say("Rolling the board…");
      explain("");
      refresh();
    },

    /** @param {string} sentence Removes it from the note, unless another has replaced it. */
    retract(sentence) {
      if (note.textContent === sentence) explain("");
    },

    unpick() {
      picked = null;
      refresh();
    },

    endTurn() {
      // The second half of a double press would throw away the next turn.
      if (isSecondPress()) return;
      const table = tableToPlay();
      if (table) submit({ kind: "end_turn" }, table);
    },

    /** @param {number} slot */
    askAboutDie(slot) {
      const die = tableToPlay()?.dice[slot];
      if (die?.active)
        explain(`Move a marker onto a square that shows ${die.face} to spend this die.`);
      else if (die) explain(`This ${die.face} had no move, so it is set aside for the whole turn.`);
    },

    /** @param {string | null} reason Why a new game could not start. */
    complain(reason) {
      if (reason) explain(reason, true);
    },
  };
}
