// The review's summaries: luck and skill, and each seat's worst moves.
import { make } from "../lib/dom.js";
import { chanceFor, points } from "./words.js";

/** @import { Report, ReviewedGame } from "./types.js" */
/** @import { Words } from "./words.js" */

/** @param {number} chance */
const tenths = (chance) => Math.round(chance * 1000);

/** @param {number} count Tenths of a point. */
const signed = (count) => `${count < 0 ? "−" : "+"}${(Math.abs(count) / 10).toFixed(1)}`;

/** @type {(whose: string, reason?: string) => string} */
function forfeitLabel(whose, reason) {
  if (reason === "time") return `${whose} chance given up by running out of time`;
  if (reason === "absence") return `${whose} chance given up by being away`;
  return `${whose} chance given up by resigning`;
}

/**
 * How luck and mistakes changed `seat`'s chance, as the rows of a sum. `reason` is that of the match's result.
 * @type {(game: ReviewedGame, seat: number, words: Words, reason?: string) => HTMLElement[]}
 */
export function luckAndSkillRows(game, seat, words, reason) {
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
    [`${words.whoseTitle(seat)} chance at the first move`, `${(start / 10).toFixed(1)}%`],
    [game.luck, signed(luck)],
    [`Skill: ${words.whose(seat)} mistakes`, signed(-given)],
    [`Skill: ${words.whose(1 - seat)} mistakes`, signed(got)],
  ];
  if (forfeit)
    rows.push([forfeitLabel(words.whoseTitle(forfeit.seat), reason), signed(end - afterPlay)]);
  rows.push([end ? "Won" : "Lost", `${end / 10}%`]);
  return rows.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
}

/** @type {(report: Report, seat: number, words: Words, pick: (step: number) => void) => HTMLElement} */
export function worstMoves({ steps, worst }, seat, words, pick) {
  const items = (worst[seat] ?? []).flatMap((at) => {
    const rating = steps[at]?.rating;
    if (!rating) return [];
    const button = make(
      "button",
      { type: "button", "data-step": String(at) },
      make("span", {}, rating.title),
      make("b", {}, `−${points(rating.loss)}`),
      make("small", {}, `Better: ${rating.best}`),
    );
    button.addEventListener("click", () => pick(at));
    return [make("li", {}, button)];
  });
  const list = items.length
    ? make("ol", {}, ...items)
    : make("p", { class: "soft" }, "No move cost enough to count as a mistake.");
  return make("section", {}, make("h2", {}, `${words.whoseTitle(seat)} worst moves`), list);
}
