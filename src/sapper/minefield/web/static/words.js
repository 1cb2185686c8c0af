import { tr, trn, trp } from "/static/lib/i18n.js";
import { createNames } from "/static/lib/words.js";
import { describeEnding } from "/static/match/words.js";
import { describeEvent, listFaces } from "./event_words.js";
import { other, SIDES } from "./places.js";

/** @import { Players } from "/static/lib/event_queue.js" */
/** @import { ResultView } from "/static/lib/messages.js" */
/** @import { LogEntry, Side, Table } from "./messages.js" */
/** @typedef {ReturnType<typeof createWords>} Words */

/** @type {Record<string, string>} */
const LEVELS = {
  easy: trp("the computer's level", "Easy"),
  normal: trp("the computer's level", "Normal"),
  hard: trp("the computer's level", "Hard"),
  expert: trp("the computer's level", "Expert"),
};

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
  const isYou = (side) => names.isYou(SIDES.indexOf(side));

  /** Empty unless the game ended in a way that its board does not show. */
  const ending = () => describeEnding({ result: result(), open_seat: null }, { seats, yours });

  return {
    name,
    isYou,
    ending,

    /** @param {LogEntry} event */
    describeEvent: (event) =>
      (event.kind === "won" && ending()) || describeEvent(event, { isYou, name }),

    /** @param {Table} table */
    progress({ round, tutorial }) {
      if (tutorial) return tr("Guided game · Round {round}", { round });
      const level = seats.find(({ computer }) => computer)?.computer;
      return level
        ? tr("Level: {level} · Round {round}", { level: LEVELS[level] ?? level, round })
        : tr("Round {round}", { round });
    },

    /** @param {Table} table */
    passed({ position: { turn }, dice }) {
      const faces = listFaces(dice.map((die) => die.face));
      return isYou(turn)
        ? tr("There was no move for {faces}, so your last turn passed by itself.", { faces })
        : tr("There was no move for {faces}, so {name}’s last turn passed by itself.", {
            faces,
            name: name(turn),
          });
    },

    /** @param {Side} captured */
    shifted: (captured) =>
      isYou(captured)
        ? tr(
            "A capture sends a marker to its entry row. As your marker was there already, it only shifted along.",
          )
        : tr(
            "A capture sends a marker to its entry row. As {name}’s marker was there already, it only shifted along.",
            { name: name(captured) },
          ),

    /** @param {Table} table */
    missed({ dice, position: { turn } }) {
      const faces = listFaces([
        ...new Set(dice.filter((die) => die.missed).map((die) => die.face)),
      ]);
      if (!faces) return "";
      return isYou(turn)
        ? tr(
            "You opened a way for the {faces}, but a die that is set aside stays out for the whole turn.",
            { faces },
          )
        : tr(
            "{name} opened a way for the {faces}, but a die that is set aside stays out for the whole turn.",
            { faces, name: name(turn) },
          );
    },

    /** @param {Table} table */
    result({ winner, position: { off }, round, tutorial }) {
      if (!winner) return "";
      if (tutorial) return tr("Well played! A real game is won by bringing four markers off.");
      const [count, values] = [
        off[winner],
        { fewer: off[other(winner)], round, name: name(winner) },
      ];
      return isYou(winner)
        ? trn(
            "You won, by {count} marker to {fewer}, in round {round}.",
            "You won, by {count} markers to {fewer}, in round {round}.",
            count,
            values,
          )
        : trn(
            "{name} won, by {count} marker to {fewer}, in round {round}.",
            "{name} won, by {count} markers to {fewer}, in round {round}.",
            count,
            values,
          );
    },
  };
}
