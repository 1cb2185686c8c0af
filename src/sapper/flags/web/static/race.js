import { find, setText } from "/static/lib/dom.js";

/**
 * Shows both scores as a race to the goal, with each side's bomb and whose turn it is.
 * @param {HTMLElement} race
 * @param {import("./messages.js").View} view
 * @param {import("./words.js").Words} words
 * @param {number} first The seat to show first. The match panel puts the viewer there too.
 */
export function paintRace(race, { scores, bombs, goal, mover, winner }, words, first) {
  race.style.setProperty("--goal", String(goal));
  for (const seat of [0, 1]) {
    const side = find(`[data-seat="${seat}"]`, HTMLElement, race);
    /** @param {string} selector */
    const part = (selector) => find(selector, HTMLElement, side);
    const [score, stock] = [scores[seat] ?? 0, part(".fl-stock")];
    side.setAttribute("aria-current", String(seat === (winner ?? mover)));
    side.style.order = seat === first ? "0" : "1";
    side.style.setProperty("--run", `${(100 * score) / goal}%`);
    setText(part(".fl-name"), words.name(seat));
    setText(part(".fl-score b"), String(score));
    setText(part(".fl-score span"), `/${goal}`);
    stock.title = bombs[seat] ? "Bomb in hand" : "Bomb used";
    stock.toggleAttribute("data-spent", !bombs[seat]);
  }
}
