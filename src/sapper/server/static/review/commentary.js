// The two lines beside the board: what was played or tried, and what the coach makes of it.
import { find, make } from "../lib/dom.js";
import { points } from "./words.js";

/** @import { Cost, Rating } from "./types.js" */
/** @import { Words } from "./words.js" */

const status = find("#status", HTMLElement);
const note = find("#note", HTMLElement);

/** @param {"best" | "played"} kind A sample of the mark on the board. CSS hides it if there is none. */
const key = (kind) => make("i", { "data-key": kind });

/** @type {(first: (Node | string)[], second: (Node | string)[]) => void} */
function say(first, second) {
  status.replaceChildren(...first);
  note.replaceChildren(...second);
  note.removeAttribute("data-refusal");
}

/** @type {(first: string, second?: string) => void} */
export const sayPlainly = (first, second = "") => say([first], second ? [second] : []);

/** @param {string} sentence */
export function sayRefusal(sentence) {
  note.replaceChildren(sentence);
  note.toggleAttribute("data-refusal", true);
}

/** @type {(rating: Rating, words: Words) => void} */
export function sayRating({ seat, played, best, loss, slip, reason }, words) {
  const choice = [key(loss > 0 ? "played" : "best"), `${words.name(seat)} chose to ${played}.`];
  const better = reason
    ? `Better by ${points(loss)}. ${reason}`
    : `Better by ${points(loss)}: ${best}.`;
  if (slip) say(choice, [key("best"), better]);
  else say(choice, [loss > 0 ? "Nearly as good as the best choice." : "The best choice."]);
}

/** @type {(rating: Rating, words: Words, howToTry: string) => void} */
export function sayTask({ seat, played, slip }, words, howToTry) {
  if (slip)
    say([key("played"), `${words.name(seat)} chose to ${played}. What is better?`], [howToTry]);
  else say(["No mistake was made here. Can you find the best move?"], [howToTry]);
}

/** @type {(tried: string, cost: Cost, rating: Rating) => void} */
export function sayVerdict(tried, { loss, slip }, rating) {
  if (!slip && loss > 0)
    return say(
      [key("played"), `Good! It is nearly as strong to ${tried}.`],
      [key("best"), `The best move is to ${rating.best}.`],
    );
  if (!slip)
    return say(
      [key("best"), `Right! No move is better: ${tried}.`],
      [(tried === rating.best && rating.reason) || ""],
    );
  const advice =
    points(loss) !== points(rating.loss) && loss < rating.loss
      ? "That beats the move played, but there is better. Try again."
      : "Try again.";
  say([key("played"), `It costs ${points(loss)} to ${tried}.`], [advice]);
}

/** @param {Rating} rating */
export const sayAnswer = ({ best, reason = "" }) =>
  say([key("best"), `The best move is to ${best}.`], [reason]);
