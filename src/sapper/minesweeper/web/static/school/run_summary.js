import { find, make, setText } from "/static/lib/dom.js";

/** @import { Miss, RunStatus } from "./drill_messages.js" */

/**
 * Fills the card that is shown before and after a run.
 * @param {number} best
 * @param {RunStatus | null} ended
 */
export function showSummary(best, ended) {
  const headline = ended ? `You scored ${ended.score}` : "How many can you solve?";
  const isRecord = ended && ended.score > ended.best_before && ended.score === best;
  setText(find("#headline", HTMLElement), headline);
  const bestLine = find("#best", HTMLElement);
  setText(bestLine, isRecord ? "That is your best score yet." : `Your best score is ${best}.`);
  bestLine.hidden = best === 0;
  const missed = ended?.missed ?? [];
  find("#rules", HTMLElement).hidden = missed.length > 0;
  find("#missed", HTMLElement).hidden = missed.length === 0;
  find("#missed ul", HTMLElement).replaceChildren(...missed.map(lessonLink));
  setText(find("#start", HTMLElement), ended ? "Start again" : "Start");
}

/** @param {Miss} miss */
function lessonLink({ pattern, title, times }) {
  const label = times > 1 ? `${title} (${times} times)` : title;
  return make("li", {}, make("a", { class: "button", href: `/learn/${pattern}` }, label));
}
