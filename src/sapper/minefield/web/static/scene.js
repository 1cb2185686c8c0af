import { find, setText } from "/static/lib/dom.js";
import { play } from "/static/lib/sound.js";
import { createBoard } from "./board.js";
import { createDice } from "./dice.js";
import { record } from "./log.js";
import { createMotion } from "./motion.js";
import { other, SIDES } from "./shapes.js";
import { createWords } from "./words.js";

/** @import { Choice } from "./board.js" */
/** @import { Detonated, Moved, Place, Result, Shown, Side, Snapshot, Table } from "./shapes.js" */
/** @typedef {ReturnType<typeof createScene>} Scene */

/** Milliseconds at normal speed. */
const MS = { hop: 180, roll: 350, reroll: 240, glance: 160, read: 650, flight: 380, blast: 380 };

/** @type {Choice} */
const NO_CHOICE = { moves: [], picked: null };

/**
 * Draws and animates a game. It takes no input, so play, watching and replays can all feed it.
 * @param {HTMLElement} page
 * @param {() => number} pace How long things take: 1 is normal, and 0 is no time at all.
 * @param {() => Result} result How the match ended, if it has.
 */
export function createScene(page, pace, result) {
  const board = createBoard(find("#table", HTMLElement, page));
  const dice = createDice(find("#rail", HTMLElement, page));
  const log = find("#log", HTMLElement, page);
  const round = find("#round", HTMLElement, page);
  const motion = createMotion(board.root, pace);
  let words = createWords({ seats: [], yours: [] }, result);
  /** @type {Side[]} */
  let held = [];
  /** @type {Table | undefined} */
  let shown;
  let carried = false;

  /** @type {(table: Table, inPlay?: boolean) => void} */
  function paint(table, inPlay = true) {
    shown = table;
    board.paint(table, words, NO_CHOICE);
    dice.paint(table, inPlay);
    setText(round, words.progress(table));
  }

  /** @type {(side: Side, from: Place, to: Place, ms: number) => Promise<void>} */
  function carry(side, from, to, ms) {
    const [start, end] = [board.perch(side, from), board.perch(side, to, true)];
    if (motion.moving() && start.getAttribute("data-marker") === side)
      start.removeAttribute("data-marker");
    return motion.fly(side, start, end, ms);
  }

  /** @type {(event: Moved, table: Table) => Promise<void>} */
  async function move({ side, origin, target, slot, sent_to, shifted }, table) {
    if (shown) paint(shown);
    const spent = dice.movement[slot];
    if (spent) motion.run(spent, { scale: ["1", "1.2", "1"] }, MS.hop);
    if (!held.includes(side)) await motion.wait(MS.glance);
    if (carried) board.perch(side, origin).removeAttribute("data-marker");
    else await carry(side, origin, target, target === "off" ? MS.flight : MS.hop);
    carried = false;
    play(sent_to ? "capture" : target === "off" ? "sweep" : "hop");
    if (sent_to) {
      board.perch(side, target).setAttribute("data-marker", side);
      await carry(other(side), target, sent_to, MS.flight);
    }
    paint(table);
    if (sent_to) await motion.wait(shifted ? MS.read : MS.glance);
  }

  /** @type {(event: Detonated, table: Table) => Promise<void>} */
  async function detonate({ squares, sent_home }, table) {
    play("roll");
    dice.paint(table, false);
    await motion.tumble(dice.detonator, MS.roll);
    const doomed = squares.map(board.cell);
    for (const cell of doomed) cell.toggleAttribute("data-doomed", true);
    await motion.wait(MS.roll);
    if (doomed.length) {
      play("blast");
      for (const cell of doomed) cell.dataset.ground = "crater";
      await Promise.all(doomed.map((cell) => motion.burst(cell, MS.blast)));
      await Promise.all(sent_home.map(([side, square]) => carry(side, square, "home", MS.flight)));
    }
    paint(table, false);
    if (doomed.length) await motion.wait(MS.glance);
  }

  /** @type {(elements: Element[], ms: number) => Promise<unknown>} */
  function roll(elements, ms) {
    if (elements.length && pace() > 0) play("roll");
    return Promise.all(elements.map((die) => motion.tumble(die, ms)));
  }

  /** @type {(event: Shown) => Promise<unknown> | void} */
  function perform(event) {
    const { table } = event;
    if (event.kind === "moved") return move(event, table);
    if (event.kind === "detonated") return detonate(event, table);
    const passing = event.kind === "turn_ended" && event.why !== "stopped";
    paint(table, passing || !["turn_ended", "refilled", "won"].includes(event.kind));
    switch (event.kind) {
      case "rolled":
        return roll(dice.movement, MS.roll);
      case "rerolled":
        return roll(dice.movement.slice(event.slot, event.slot + 1), MS.reroll);
      case "turn_ended":
        return passing ? motion.wait(event.why === "no_move" ? MS.read : MS.roll) : undefined;
      case "refilled":
        return roll(
          event.squares.map((square) => find(".mf-die", HTMLElement, board.cell(square))),
          MS.roll,
        );
      case "won":
        return play(held.length === 0 || held.includes(event.side) ? "win" : "lose");
    }
  }

  return {
    board,
    dice,

    /** The table as it was last painted. */
    get shown() {
      return shown;
    },

    get words() {
      return words;
    },

    /** The sides whose seats the viewer holds. */
    get held() {
      return held;
    },

    /** Whether the game ended with no winner, which its table does not show. */
    get calledOff() {
      return result()?.winner === null;
    },

    /** @param {Snapshot} snapshot */
    draw(snapshot) {
      const { view, yours } = snapshot;
      page.toggleAttribute("data-unlaid", view.position.board.length === 0);
      motion.stop();
      carried = false;
      words = createWords(snapshot, result);
      held = SIDES.filter((_, seat) => yours.includes(seat));
      board.face(held[0] ?? "south");
      paint(view, !view.winner);
      log.replaceChildren();
      for (const event of view.log) record(log, event, words);
    },

    /** @param {Shown} event */
    async animate(event) {
      board.root.style.setProperty("--pace", String(pace()));
      record(log, event, words);
      await perform(event);
    },

    /** @param {Choice} choice */
    offer(choice) {
      if (shown) board.paint(shown, words, choice);
    },

    /** The next move's marker was dragged to its square, so it need not hop there. */
    skipHop() {
      carried = true;
    },
  };
}
