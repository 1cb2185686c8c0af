import { counted, createNames } from "/static/lib/words.js";
import { describeEnding } from "/static/match/words.js";
import { other, SIDES } from "./places.js";

/** @import { Players } from "/static/lib/event_queue.js" */
/** @import { ResultView } from "/static/lib/messages.js" */
/** @import { Detonated, LogEntry, Moved, Side, Table } from "./messages.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

const listFormat = new Intl.ListFormat("en-GB");

/** @param {(number | string)[]} items */
const list = (items) => listFormat.format(items.map(String));

/**
 * The game in plain words, as told to whoever holds the seats `yours`.
 * @param {Players} players
 * @param {() => ResultView | null} result The match's. The game's own events do not say why a side forfeited.
 */
export function createWords({ seats, yours }, result) {
  const names = createNames({ seats, yours });
  /** @param {Side} side */
  const name = (side) => names.name(SIDES.indexOf(side));
  /** @param {Side} side */
  const turnOf = (side) => names.turnOf(SIDES.indexOf(side));
  /** @param {Side} side */
  const whose = (side) => (names.isYou(SIDES.indexOf(side)) ? "your" : `${name(side)}’s`);

  /** Empty unless the game ended in a way that its board does not show. */
  const ending = () => describeEnding({ result: result(), open_seat: null }, { seats, yours });

  /** @param {Moved} move */
  function describeMove({ side, origin, target, face, gain, sent_to, shifted }) {
    if (target === "off") return `${name(side)} brought a marker off the board.`;
    const way = gain > 0 ? "forward" : gain < 0 ? "back" : "sideways";
    const step = `${name(side)} ${origin === "home" ? "entered on" : `moved ${way} to`} a ${face}`;
    if (!sent_to) return `${step}.`;
    const back =
      sent_to === "home" ? "went Home, as its entry row had no room" : "went back to its entry row";
    const outcome = shifted ? "was on its entry row and so only shifted along it" : back;
    return `${step} and captured ${whose(other(side))} marker, which ${outcome}.`;
  }

  /** @param {Detonated} blast */
  function describeBlast({ face, squares, sent_home }) {
    if (squares.length === 0) return `The Detonator rolled ${face}: nothing blew up.`;
    const losses = SIDES.flatMap((side) => {
      const count = sent_home.filter(([owner]) => owner === side).length;
      return count ? [`${count} of ${whose(side)} markers`] : [];
    });
    const effect = losses.length ? `, sending ${list(losses)} Home` : "";
    return `The Detonator rolled ${face}: ${counted(squares.length, "square")} blew up${effect}.`;
  }

  /**
   * @param {LogEntry} event
   * @returns {string} Empty for an event that is not worth a sentence.
   */
  function describeEvent(event) {
    switch (event.kind) {
      case "stirred":
        return "";
      case "laid":
        return "The board was rolled.";
      case "rolled":
        return `${name(event.side)} rolled ${list(event.faces)}.`;
      case "set_aside":
        return `${name(event.side)} set aside the ${list(event.faces)}: no move.`;
      case "moved":
        return describeMove(event);
      case "rerolled":
        return `${name(event.side)} rerolled the successful die: ${event.face}.`;
      case "turn_ended":
        if (event.why === "stopped") return `${name(event.side)} ended the turn.`;
        if (event.why === "no_dice") return `${turnOf(event.side)} ended: no active die was left.`;
        return `${turnOf(event.side)} passed: no die had a move.`;
      case "detonated":
        return describeBlast(event);
      case "refilled":
        if (event.squares.length === 0) return "";
        return `New dice for ${counted(event.squares.length, "square")}, frozen for this round.`;
      case "won":
        return ending() || `${name(event.side)} won!`;
    }
  }

  return {
    name,
    whose,
    describeEvent,
    ending,

    /** @param {Table} table */
    progress({ round, tutorial }) {
      if (tutorial) return `Guided game · Round ${round}`;
      const level = seats.find(({ computer }) => computer)?.computer;
      return level ? `Level: ${level} · Round ${round}` : `Round ${round}`;
    },

    /** @param {Table} table */
    passed: ({ position, dice }) =>
      `There was no move for ${list(dice.map((die) => die.face))}, so ${whose(position.turn)} last turn passed by itself.`,

    /** @param {Side} captured */
    shifted: (captured) =>
      `A capture sends a marker to its entry row. As ${whose(captured)} marker was there already, it only shifted along.`,

    /** @param {Table} table */
    missed({ dice, position }) {
      const faces = new Set(dice.filter((die) => die.missed).map((die) => die.face));
      if (faces.size === 0) return "";
      return `${name(position.turn)} opened a way for the ${list([...faces])}, but a die that is set aside stays out for the whole turn.`;
    },

    /** @param {Table} table */
    result({ winner, position: { off }, round, tutorial }) {
      if (!winner) return "";
      if (tutorial) return "Well played! A real game is won by bringing four markers off.";
      const score = `${off[winner]} markers to ${off[other(winner)]}`;
      return `${name(winner)} won, by ${score}, in ${counted(round, "round")}.`;
    },
  };
}
