// The review's summaries: luck and skill, and each seat's worst moves.
import { make } from "../lib/dom.js";
import { decimal, percent, tr, trp } from "../lib/i18n.js";
import { chanceFor, points } from "./words.js";

/** @import { Report, ReviewedGame } from "./types.js" */
/** @import { Names } from "./words.js" */

/** @param {number} chance */
const tenths = (chance) => Math.round(chance * 1000);

/** @param {number} count Tenths of a point. */
const signed = (count) => `${count < 0 ? "−" : "+"}${decimal(Math.abs(count) / 10, 1)}`;

/** @type {(seat: number, names: Names) => Record<"start" | "skill" | "time" | "absence" | "resigned" | "worst", string>} */
function labelsOf(seat, names) {
  if (names.isYou(seat))
    return {
      start: tr("Your chance at the first move"),
      skill: tr("Skill: your mistakes"),
      time: tr("Your chance given up by running out of time"),
      absence: tr("Your chance given up by being away"),
      resigned: tr("Your chance given up by resigning"),
      worst: tr("Your worst moves"),
    };
  const who = { name: names.name(seat) };
  return {
    start: tr("{name}’s chance at the first move", who),
    skill: tr("Skill: {name}’s mistakes", who),
    time: tr("{name}’s chance given up by running out of time", who),
    absence: tr("{name}’s chance given up by being away", who),
    resigned: tr("{name}’s chance given up by resigning", who),
    worst: tr("{name}’s worst moves", who),
  };
}

/**
 * How luck and mistakes changed `seat`'s chance, as the rows of a sum. `reason` is that of the match's result.
 * @type {(game: ReviewedGame, seat: number, names: Names, reason?: string) => HTMLElement[]}
 */
export function luckAndSkillRows(game, seat, names, reason) {
  const { steps, lost, forfeit } = game;
  /** @param {{ chance: number | null } | undefined} moment */
  const chanceAt = (moment) => tenths(chanceFor(seat, moment?.chance ?? 0));
  const end = chanceAt(steps.at(-1));
  const afterPlay = forfeit ? chanceAt(forfeit) : end;
  const start = steps.length > 1 ? chanceAt(steps[0]) : afterPlay;
  const [given, got] = [tenths(lost[seat] ?? 0), tenths(lost[1 - seat] ?? 0)];
  // Luck is the remainder, rounding errors included, so that the figures on the page add up.
  const luck = afterPlay - start + given - got;
  /** @type {[string, string][]} */
  const rows = [
    [labelsOf(seat, names).start, percent(start / 1000, 1)],
    [game.luck, signed(luck)],
    [labelsOf(seat, names).skill, signed(-given)],
    [labelsOf(1 - seat, names).skill, signed(got)],
  ];
  const how = reason === "time" || reason === "absence" ? reason : "resigned";
  if (forfeit) rows.push([labelsOf(forfeit.seat, names)[how], signed(end - afterPlay)]);
  const result = end ? trp("a game’s result", "Won") : trp("a game’s result", "Lost");
  rows.push([result, percent(end / 1000)]);
  return rows.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
}

/** @type {(report: Report, seat: number, names: Names, pick: (step: number) => void) => HTMLElement} */
export function worstMoves({ steps, worst }, seat, names, pick) {
  const items = (worst[seat] ?? []).flatMap((at) => {
    const rating = steps[at]?.rating;
    if (!rating) return [];
    const button = make(
      "button",
      { type: "button", "data-step": String(at) },
      make("span", {}, rating.title),
      make("b", {}, `−${points(rating.loss)}`),
      make("small", {}, tr("Better: {move}", { move: rating.best })),
    );
    button.addEventListener("click", () => pick(at));
    return [make("li", {}, button)];
  });
  const list = items.length
    ? make("ol", {}, ...items)
    : make("p", { class: "soft" }, tr("No move cost enough to count as a mistake."));
  return make("section", {}, make("h2", {}, labelsOf(seat, names).worst), list);
}
