// Checks the dice of a finished game in the browser. docs/players/minefield.md gives the recipe.
//
//   element.replaceChildren(renderVerdict(verify(room, view)));
//
// `room` is the game's id, and `view` is the game as the server sends it.

import { make } from "/static/lib/dom.js";
import { tr, trn, trp } from "/static/lib/i18n.js";
import { createSettings } from "/static/lib/settings.js";
import { fromHex, hmac, sha256, toHex } from "/static/lib/sha256.js";

/** @import { LogEntry, View } from "./messages.js" */
/**
 * "verified": all matches, and this browser's value came last, after the hash and any other value.
 * "consistent": all matches, but this browser cannot vouch for the start.
 * @typedef {object} Verdict
 * @property {"sealed" | "verified" | "consistent" | "failed"} outcome
 * @property {string} summary
 * @property {[label: string, hex: string][]} values
 */

/**
 * What this browser saw and sent at the start of a game. Empty where it did not.
 * @param {string} room
 */
export const storedExchange = (room) =>
  createSettings(`minefield.dice.${room}`, { hash: "", earlier: "", stir: "", total: 0 });

/** @param {string} hex In groups, so that it can be compared by eye and can wrap. */
export const spacedHex = (hex) => hex.replace(/(.{8})(?=.)/g, "$1 ");

/** @type {(event: LogEntry) => { face: number, sides: number }[]} */
function diceOf(event) {
  /** @param {number} face */
  const cube = (face) => ({ face, sides: 6 });
  if (event.kind === "laid") return event.board.flat().map(cube);
  if (event.kind === "rolled" || event.kind === "refilled") return event.faces.map(cube);
  if (event.kind === "rerolled") return [cube(event.face)];
  return event.kind === "detonated" ? [{ face: event.face, sides: 8 }] : [];
}

/** @type {(room: string, view: View, friends?: boolean) => Verdict} */
export function verify(room, { seal, seed, log, inherited }, friends = false) {
  const { hash, earlier, stir, total } = storedExchange(room).values;
  /** @type {Verdict["values"]} */
  const values = [
    [hash ? tr("Hash that this browser saw") : tr("Hash of the seed"), hash || seal.hash],
  ];
  for (const value of seal.stirs)
    values.push([value === stir ? tr("This browser’s value") : tr("A player’s value"), value]);
  if (seed) values.push([trp("the secret from which the dice follow", "Seed"), seed]);
  /** @type {(outcome: Verdict["outcome"], summary: string) => Verdict} */
  const verdict = (outcome, summary) => ({ outcome, summary, values });

  if (!seed)
    return log.some(({ kind }) => kind === "won")
      ? verdict("failed", tr("The game is over, but the server has not revealed the seed."))
      : verdict("sealed", tr("The dice can be checked when the game is over."));
  if (toHex(sha256(fromHex(seed))) !== (hash || seal.hash))
    return verdict("failed", tr("The seed does not match the hash that was shown at the start."));
  if (stir && !seal.stirs.includes(stir))
    return verdict("failed", tr("This browser’s random value was not mixed into the dice."));
  // A server that could repeat or drop a value would have several sets of dice to pick from.
  if (total && seal.stirs.length !== total)
    return verdict(
      "failed",
      tr("The number of values mixed in is not the one announced at the start."),
    );

  const key = seal.stirs.reduce((mixed, value) => hmac(mixed, value), fromHex(seed));
  const dice = log.flatMap(diceOf);
  const copied = log.slice(0, inherited).flatMap(diceOf).length;
  for (const [number, { face, sides }] of [...dice.entries()].slice(copied)) {
    const due =
      hmac(key, String(number)).reduce((rest, byte) => (rest * 256 + byte) % sides, 0) + 1;
    if (face !== due)
      return verdict(
        "failed",
        tr("Roll {number} showed {face}, but the seed gives {due}.", {
          number: number + 1,
          face,
          due,
        }),
      );
  }
  if (copied) {
    const unchecked = trn(
      "The first {count} roll comes from the game that this one was played on from, and is not checked here.",
      "The first {count} rolls come from the game that this one was played on from, and are not checked here.",
      copied,
    );
    const rest = tr(
      "Every later roll follows from the seed. This browser added no value, so it cannot tell how the seed was chosen.",
    );
    return verdict("consistent", `${unchecked} ${rest}`);
  }
  const all = trn(
    "{count} roll follows from the seed.",
    "All {count} rolls follow from the seed.",
    dice.length,
  );
  /** @type {(outcome: Verdict["outcome"], origin: string) => Verdict} */
  const matched = (outcome, origin) => verdict(outcome, `${all} ${origin}`);
  if (earlier && seal.stirs.join() === `${earlier},${stir}`)
    return matched(
      "verified",
      friends
        ? tr("The seed and your friend’s value were both fixed before this browser added its own.")
        : tr(
            "The seed and your opponent’s value were both fixed before this browser added its own.",
          ),
    );
  if (friends && !earlier && seal.stirs.length === 2 && seal.stirs[0] === stir)
    return matched(
      "consistent",
      tr(
        "The seed was sealed before this browser added its value. A second value came after. If your friend’s browser calls the dice fair, that value was theirs, and only your friend and the server together could have chosen the dice.",
      ),
    );
  // Any other value could have been picked after ours was known, and so could pick the dice.
  if (stir && seal.stirs.some((value) => value !== stir))
    return matched(
      "consistent",
      tr(
        "But a value that is not this browser’s was mixed in too, and it cannot tell how that was chosen.",
      ),
    );
  if (stir)
    return matched(
      "verified",
      tr("The seed was sealed before this browser added its own random value."),
    );
  return matched(
    "consistent",
    tr("This browser has no record of adding a value, so it cannot tell how the seed was chosen."),
  );
}

const HEADLINES = {
  sealed: tr("The dice are sealed."),
  verified: tr("The dice were fair."),
  consistent: tr("The dice match the seed."),
  failed: tr("The dice failed the check."),
};

/** @param {Verdict} verdict Becomes a `.mf-fairness` element, with the outcome in `data-outcome`. */
export function renderVerdict({ outcome, summary, values }) {
  const rows = values.map(([label, hex]) =>
    make("p", {}, `${label}: `, make("code", {}, spacedHex(hex))),
  );
  return make(
    "details",
    { class: "mf-fairness", "data-outcome": outcome, ...(outcome === "failed" && { open: "" }) },
    make("summary", {}, HEADLINES[outcome]),
    make("p", {}, ` ${summary}`),
    ...rows,
  );
}
