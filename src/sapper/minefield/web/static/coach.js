import { post, Refusal } from "/static/lib/api.js";
import { find } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { createArrows } from "./arrows.js";
import { paintBar } from "./chance_bar.js";
import { chanceOf, describe, formatChance } from "./coach_words.js";

/** @import { Chance, Choice, Hint, Position, Table } from "./messages.js" */
/** @import { Scene } from "./scene.js" */

/** How long the bar keeps its figure while the next is on its way, so that it does not flicker. */
const BAR_GRACE_MS = 400;

/** @type {(best: Choice, choices: Choice[], position: Position) => string} */
function describeHint(best, choices, position) {
  /** @param {Choice} option */
  const odds = (option) => formatChance(chanceOf(position.turn, option.chance));
  const alternative = best.move ? choices.find(({ move }) => move === null) : choices[1];
  const [chance, lower] = [odds(best), odds(alternative ?? best)];
  const hint = tr("Hint: {move}.", { move: describe(best.move, position) });
  if (chance === lower) return `${hint} ${tr("Your chance is then {chance}.", { chance })}`;
  const comparison = best.move
    ? tr("Your chance is then {chance}, against {lower} if you end the turn.", { chance, lower })
    : tr("Your chance is then {chance}, against {lower} if you move.", { chance, lower });
  return `${hint} ${comparison}`;
}

/**
 * The coach during play: the hint, the chance bar and the link to the review.
 * @param {HTMLElement} page
 * @param {Scene} scene
 * @param {import("./player.js").MinefieldController} controller
 * @param {import("./player.js").Player} player
 * @param {() => boolean} wantsBar
 */
export function createCoach(page, scene, { client, isBetweenFriends, showNote }, player, wantsBar) {
  const hintButton = find("#hint", HTMLButtonElement, page);
  const reviewLink = find("#review", HTMLAnchorElement, page);
  const endButton = find("#end-turn", HTMLButtonElement, page);
  const bar = find("#chance", HTMLElement, page);
  const arrows = createArrows(scene.board);
  /** @type {{ table: Table, sentence: string } | undefined} The hint on show, or being awaited. */
  let hinted;
  /** @type {{ room: string, table?: Table }} What the bar was last asked about. */
  let rated = { room: "" };

  const choosing = () => page.dataset.phase === "choosing";

  /**
   * Null if the request fails or the game has moved on.
   * @type {<Kind extends "hint" | "chance">(kind: Kind, table: Table) =>
   *   Promise<{ hint: Hint, chance: Chance }[Kind] | null>}
   */
  async function ask(kind, table) {
    const answer = await post(`/api/games/${client.room}/advice/${kind}`).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (kind === "hint" && scene.shown === table) showNote(error.message, true);
    });
    return scene.shown === table && answer?.turn === table.turn ? answer : null;
  }

  function dropHint() {
    if (hinted) player.clearNote(hinted.sentence);
    hinted = undefined;
    arrows.draw([]);
    endButton.removeAttribute("data-hinted");
    page.removeAttribute("data-hinting");
  }

  async function hint() {
    const table = scene.shown;
    if (!table || !choosing()) return;
    if (isBetweenFriends())
      return showNote(tr("There are no hints in a game between friends."), true);
    dropHint();
    hinted = { table, sentence: tr("The coach is thinking…") };
    page.setAttribute("data-hinting", "");
    showNote(hinted.sentence);
    const choices = (await ask("hint", table))?.choices ?? [];
    const [best] = choices;
    if (!best || !choosing()) return;
    hinted = { table, sentence: describeHint(best, choices, table.position) };
    if (best.move) player.pick({ place: best.move.origin });
    arrows.draw([{ kind: "best", side: table.position.turn, move: best.move }]);
    endButton.toggleAttribute("data-hinted", best.move === null);
    showNote(hinted.sentence);
  }

  /** @param {Table} table */
  async function rate(table) {
    const asked = { room: client.room, table };
    rated = asked;
    /** @param {number | null} chance */
    const show = (chance) => rated === asked && paintBar(bar, chance, scene.words);
    const overdue = setTimeout(() => show(null), BAR_GRACE_MS);
    const answer = await ask("chance", table);
    clearTimeout(overdue);
    show(answer?.chance ?? null);
  }

  hintButton.addEventListener("click", hint);

  return {
    hint,

    /** Catches up with the page's phase and table. */
    refresh() {
      const table = scene.shown;
      const over = page.dataset.phase === "over";
      hintButton.hidden = over || isBetweenFriends();
      hintButton.setAttribute("aria-disabled", String(!choosing()));
      reviewLink.hidden = !over || scene.calledOff;
      reviewLink.href = `/minefield/${client.room}/review`;
      if (hinted && (hinted.table !== table || !choosing())) dropHint();
      bar.hidden = !wantsBar() || isBetweenFriends() || scene.ownSides.length === 0;
      if (bar.hidden || over || rated.room !== client.room) {
        rated = { room: client.room };
        paintBar(bar, null, scene.words);
      }
      if (bar.hidden || !table) return;
      if (over) paintBar(bar, Number(table.winner === "south"), scene.words);
      else if (choosing() && rated.table !== table) rate(table);
    },
  };
}
