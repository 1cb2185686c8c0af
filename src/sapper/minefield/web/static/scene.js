import { find, setText } from "/static/lib/dom.js";
import { play } from "/static/lib/sound.js";
import { createBoard } from "./board.js";
import { createDice } from "./dice.js";
import { addLogEntry, drawLog } from "./log.js";
import { createMotion } from "./motion.js";
import { other, SIDES } from "./places.js";
import { createWords } from "./words.js";

/** @import { Selection } from "./board.js" */
/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { ResultView } from "/static/lib/messages.js" */
/** @import { Detonated, Moved, Place, Side, Table, View } from "./messages.js" */
/** @import { Shown } from "./places.js" */
/** @typedef {ReturnType<typeof createScene>} Scene */

/** Milliseconds at normal speed. */
const MS = { hop: 180, roll: 350, reroll: 240, pause: 160, read: 650, flight: 380, blast: 380 };

/** @type {Selection} */
const NO_SELECTION = { moves: [], picked: null };

/**
 * Draws and animates a game. It takes no input, so play, watching and replays can all feed it.
 * @param {HTMLElement} page
 * @param {() => number} durationScale How long things take: 1 is normal, and 0 is no time at all.
 * @param {() => ResultView | null} result How the match ended, if it has.
 */
export function createScene(page, durationScale, result) {
  const board = createBoard(find("#play-area", HTMLElement, page));
  const dice = createDice(find("#dice-panel", HTMLElement, page));
  const log = find("#log", HTMLElement, page);
  const round = find("#round", HTMLElement, page);
  const motion = createMotion(board.root, durationScale);
  let words = createWords({ seats: [], yours: [] }, result);
  /** @type {Side[]} */
  let ownSides = [];
  /** @type {Table | undefined} */
  let shown;
  let dragged = false;

  /** @type {(table: Table, inPlay?: boolean) => void} */
  function paint(table, inPlay = true) {
    shown = table;
    board.paint(table, words, NO_SELECTION);
    dice.paint(table, inPlay);
    setText(round, words.progress(table));
  }

  /** @type {(side: Side, from: Place, to: Place, ms: number) => Promise<void>} */
  function flyMarker(side, from, to, ms) {
    const [start, end] = [board.markerElement(side, from), board.markerElement(side, to, true)];
    if (motion.moving() && start.getAttribute("data-marker") === side)
      start.removeAttribute("data-marker");
    return motion.fly(side, start, end, ms);
  }

  /** @type {(event: Moved, table: Table) => Promise<void>} */
  async function move({ side, origin, target, slot, sent_to, shifted }, table) {
    if (shown) paint(shown);
    const spent = dice.movement[slot];
    if (spent) motion.run(spent, { scale: ["1", "1.2", "1"] }, MS.hop);
    if (!ownSides.includes(side)) await motion.wait(MS.pause);
    if (dragged) board.markerElement(side, origin).removeAttribute("data-marker");
    else await flyMarker(side, origin, target, target === "off" ? MS.flight : MS.hop);
    dragged = false;
    play(sent_to ? "capture" : target === "off" ? "sweep" : "hop");
    if (sent_to) {
      board.markerElement(side, target).setAttribute("data-marker", side);
      await flyMarker(other(side), target, sent_to, MS.flight);
    }
    paint(table);
    if (sent_to) await motion.wait(shifted ? MS.read : MS.pause);
  }

  /** @type {(event: Detonated, table: Table) => Promise<void>} */
  async function detonate({ squares, sent_home }, table) {
    play("roll");
    dice.paint(table, false);
    await motion.tumble(dice.detonator, MS.roll);
    const hit = squares.map(board.cell);
    for (const cell of hit) cell.toggleAttribute("data-hit", true);
    await motion.wait(MS.roll);
    if (hit.length) {
      play("blast");
      for (const cell of hit) cell.dataset.ground = "crater";
      await Promise.all(hit.map((cell) => motion.burst(cell, MS.blast)));
      await Promise.all(
        sent_home.map(([side, square]) => flyMarker(side, square, "home", MS.flight)),
      );
    }
    paint(table, false);
    if (hit.length) await motion.wait(MS.pause);
  }

  /** @type {(elements: Element[], ms: number) => Promise<unknown>} */
  function roll(elements, ms) {
    if (elements.length && durationScale() > 0) play("roll");
    return Promise.all(elements.map((die) => motion.tumble(die, ms)));
  }

  /** @type {(event: Shown) => Promise<unknown> | void} */
  function animateEvent(event) {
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
        return play(ownSides.length === 0 || ownSides.includes(event.side) ? "win" : "lose");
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
    get ownSides() {
      return ownSides;
    },

    /** Whether the game ended with no winner, which its table does not show. */
    get calledOff() {
      return result()?.winner === null;
    },

    /** @param {Snapshot<View>} snapshot */
    draw(snapshot) {
      const { view, yours } = snapshot;
      page.toggleAttribute("data-no-board", view.position.board.length === 0);
      motion.stop();
      dragged = false;
      words = createWords(snapshot, result);
      ownSides = SIDES.filter((_, seat) => yours.includes(seat));
      board.orient(ownSides[0] ?? "south");
      paint(view, !view.winner);
      drawLog(log, view, words);
    },

    /** @param {Shown} event */
    async animate(event) {
      board.root.style.setProperty("--duration-scale", String(durationScale()));
      addLogEntry(log, event, words, event.table.round);
      await animateEvent(event);
    },

    /** @param {Selection} selection */
    showSelection(selection) {
      if (shown) board.paint(shown, words, selection);
    },

    /** The next move's marker was dragged to its square, so it need not hop there. */
    skipHop() {
      dragged = true;
    },
  };
}
