import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/**
 * Shows both scores as progress towards the goal, with each side's bomb and whose turn it is.
 * @param {HTMLElement} scoreboard
 * @param {import("./messages.js").View} view
 * @param {import("./words.js").Words} words
 * @param {number} first The seat to show first. The match panel puts the viewer there too.
 */
export function paintScoreboard(scoreboard, { scores, bombs, goal, mover, winner }, words, first) {
  scoreboard.style.setProperty("--goal", String(goal));
  for (const seat of [0, 1]) {
    const side = find(`[data-seat="${seat}"]`, HTMLElement, scoreboard);
    /** @param {string} selector */
    const part = (selector) => find(selector, HTMLElement, side);
    const [score, bombIcon] = [scores[seat] ?? 0, part(".fl-bomb-icon")];
    side.setAttribute("aria-current", String(seat === (winner ?? mover)));
    side.toggleAttribute("data-computer", words.isComputer(seat));
    side.style.order = seat === first ? "0" : "1";
    side.style.setProperty("--progress", `${(100 * score) / goal}%`);
    setText(part(".fl-name"), words.name(seat));
    setText(part(".fl-score b"), String(score));
    setText(part(".fl-score span"), `/${goal}`);
    bombIcon.title = bombs[seat] ? tr("Bomb in hand") : tr("Bomb used");
    bombIcon.toggleAttribute("data-spent", !bombs[seat]);
  }
}
