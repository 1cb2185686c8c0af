import { find, make, setText } from "/static/lib/dom.js";
import { tr, trn, trp } from "/static/lib/i18n.js";

/** @import { Miss, RunStatus } from "./drill_messages.js" */

/**
 * Fills the card that is shown before and after a run.
 * @param {number} best
 * @param {RunStatus | null} ended
 */
export function showSummary(best, ended) {
  const headline = ended
    ? tr("You scored {score}", { score: ended.score })
    : tr("How many can you solve?");
  const isRecord = ended && ended.score > ended.best_before && ended.score === best;
  setText(find("#headline", HTMLElement), headline);
  const bestLine = find("#best", HTMLElement);
  setText(
    bestLine,
    isRecord
      ? tr("That is your best score yet.")
      : tr("Your best score is {score}.", { score: best }),
  );
  bestLine.hidden = best === 0;
  const missed = ended?.missed ?? [];
  find("#rules", HTMLElement).hidden = missed.length > 0;
  find("#missed", HTMLElement).hidden = missed.length === 0;
  find("#missed ul", HTMLElement).replaceChildren(...missed.map(lessonLink));
  setText(
    find("#start", HTMLElement),
    ended ? tr("Start again") : trp("a verb on a button", "Start"),
  );
}

/** @param {Miss} miss */
function lessonLink({ pattern, title, times }) {
  const label =
    times > 1
      ? trn("{lesson} ({count} time)", "{lesson} ({count} times)", times, { lesson: title })
      : title;
  return make("li", {}, make("a", { class: "button", href: `/learn/${pattern}` }, label));
}
