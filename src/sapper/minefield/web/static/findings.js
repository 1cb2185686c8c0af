// The review's summaries: luck and skill, and each side's worst moves.
import { make } from "/static/lib/dom.js";
import { chanceOf, describe, points } from "./coach_words.js";
import { other } from "./places.js";

/** @import { Review, Side } from "./messages.js" */
/** @import { Words } from "./words.js" */

/** @param {number} chance */
const tenths = (chance) => Math.round(chance * 1000);

/** @param {number} count Tenths of a point. */
const signed = (count) => `${count < 0 ? "−" : "+"}${(Math.abs(count) / 10).toFixed(1)}`;

/** @type {(side: Side, words: Words) => string} At the start of a sentence. */
export const whoseTitle = (side, words) =>
  words.whose(side) === "your" ? "Your" : words.whose(side);

/** @type {(whose: string, reason?: string) => string} */
function forfeitLabel(whose, reason) {
  if (reason === "time") return `${whose} chance given up by running out of time`;
  if (reason === "absence") return `${whose} chance given up by being away`;
  return `${whose} chance given up by resigning`;
}

/**
 * How luck and mistakes changed `side`'s chance, as the rows of a sum. `reason` is that of the match's result.
 * @type {(review: Review, side: Side, words: Words, reason?: string) => HTMLElement[]}
 */
export function luckAndSkillRows({ steps, lost, forfeit }, side, words, reason) {
  /** @param {{ chance: number | null } | undefined} moment */
  const chanceAt = (moment) => tenths(chanceOf(side, moment?.chance ?? 0));
  const end = chanceAt(steps.at(-1));
  const afterPlay = forfeit ? chanceAt(forfeit) : end;
  const start = steps.length > 1 ? chanceAt(steps[0]) : afterPlay;
  const [given, got] = [tenths(lost[side]), tenths(lost[other(side)])];
  // Luck is the remainder, rounding errors included, so that the figures on the page add up.
  const luck = afterPlay - start + given - got;
  /** @type {[string, string][]} */
  const rows = [
    [`${whoseTitle(side, words)} chance at the first move`, `${(start / 10).toFixed(1)}%`],
    ["Luck of the dice", signed(luck)],
    [`Skill: ${words.whose(side)} mistakes`, signed(-given)],
    [`Skill: ${words.whose(other(side))} mistakes`, signed(got)],
  ];
  if (forfeit)
    rows.push([forfeitLabel(whoseTitle(forfeit.side, words), reason), signed(end - afterPlay)]);
  rows.push([end ? "Won" : "Lost", `${end / 10}%`]);
  return rows.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
}

/** @type {(review: Review, side: Side, words: Words, pick: (step: number) => void) => HTMLElement} */
export function worstMoves({ steps, worst }, side, words, pick) {
  const items = worst[side].flatMap((at) => {
    const step = steps[at];
    if (!step || !("best" in step)) return [];
    const button = make(
      "button",
      { type: "button", "data-step": String(at) },
      make("span", {}, `Round ${step.table.round}`),
      make("b", {}, `−${points(step.loss)}`),
      make("small", {}, `Better: ${describe(step.best.move, step.table.position)}`),
    );
    button.addEventListener("click", () => pick(at));
    return [make("li", {}, button)];
  });
  const list = items.length
    ? make("ol", {}, ...items)
    : make("p", { class: "soft" }, "No move cost as much as a point.");
  return make("section", {}, make("h2", {}, `${whoseTitle(side, words)} worst moves`), list);
}
