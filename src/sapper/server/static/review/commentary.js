// The two lines beside the board: what was played or tried, and what the coach makes of it.
import { find, make } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { points } from "./words.js";

/** @import { Cost, Rating } from "./types.js" */
/** @import { Names } from "./words.js" */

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

/** @type {(rating: Rating, names: Names) => string} */
const choiceOf = ({ seat, played }, names) =>
  names.isYou(seat)
    ? tr("You chose: {move}.", { move: played })
    : tr("{name} chose: {move}.", { name: names.name(seat), move: played });

/** @param {Rating} rating */
const bestMove = ({ best }) => tr("The best move: {move}.", { move: best });

/** @type {(rating: Rating, names: Names) => void} */
export function sayRating(rating, names) {
  const { best, loss, slip, reason } = rating;
  const choice = [key(loss > 0 ? "played" : "best"), choiceOf(rating, names)];
  const better = reason
    ? `${tr("Better by {points}.", { points: points(loss) })} ${reason}`
    : tr("Better by {points}: {move}.", { points: points(loss), move: best });
  if (slip) say(choice, [key("best"), better]);
  else say(choice, [loss > 0 ? tr("Nearly as good as the best choice.") : tr("The best choice.")]);
}

/** @type {(rating: Rating, names: Names, howToTry: string) => void} */
export function sayTask(rating, names, howToTry) {
  if (rating.slip)
    say([key("played"), `${choiceOf(rating, names)} ${tr("What is better?")}`], [howToTry]);
  else say([tr("No mistake was made here. Can you find the best move?")], [howToTry]);
}

/** @type {(tried: string, cost: Cost, rating: Rating) => void} */
export function sayVerdict(tried, { loss, slip }, rating) {
  if (!slip && loss > 0)
    return say(
      [key("played"), tr("Good! This is nearly as strong: {move}.", { move: tried })],
      [key("best"), bestMove(rating)],
    );
  if (!slip)
    return say(
      [key("best"), tr("Right! No move is better: {move}.", { move: tried })],
      [(tried === rating.best && rating.reason) || ""],
    );
  const advice =
    points(loss) !== points(rating.loss) && loss < rating.loss
      ? tr("That beats the move played, but there is better. Try again.")
      : tr("Try again.");
  const cost = tr("This costs {points}: {move}.", { points: points(loss), move: tried });
  say([key("played"), cost], [advice]);
}

/** @param {Rating} rating */
export const sayAnswer = (rating) => say([key("best"), bestMove(rating)], [rating.reason ?? ""]);
