import { post, Refusal } from "/static/lib/api.js";
import { find } from "/static/lib/dom.js";
import { offerReplay } from "/static/replay/link.js";
import { createArrows } from "./arrows.js";
import { paintBar } from "./bar.js";
import { chanceOf, describe, percent } from "./opinion.js";

/** @import { Option } from "./opinion.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Place, Position, Table } from "./shapes.js" */

/** How long the bar keeps its figure while the next is on its way, so that it does not flicker. */
const BAR_GRACE_MS = 400;

/** @type {(best: Option, choices: Option[], position: Position) => string} */
function advise(best, choices, position) {
  /** @param {Option} option */
  const odds = (option) => percent(chanceOf(position.turn, option.chance));
  const stop = choices.find(({ move }) => move === null);
  const [rival, name] = best.move ? [stop, "if you end the turn"] : [choices[1], "if you move"];
  const against = rival && odds(rival) !== odds(best) ? `, against ${odds(rival)} ${name}` : "";
  return `Hint: ${describe(best.move, position)}. Your chance is then ${odds(best)}${against}.`;
}

/**
 * The coach during play: the hint, the bar and the way to the review.
 * @param {HTMLElement} page
 * @param {Scene} scene
 * @param {object} host
 * @param {() => string} host.room
 * @param {() => boolean} host.wantsBar
 * @param {() => boolean} host.barred Whether the game is one in which nobody gets advice.
 * @param {(sentence: string, refusal?: boolean) => void} host.explain
 * @param {(sentence: string) => void} host.retract
 * @param {(place: Place) => void} host.pick
 */
export function createCoach(page, scene, { room, wantsBar, barred, explain, retract, pick }) {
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

  /** @type {(kind: string, table: Table) => Promise<any>} Null if it fails or the game has moved on. */
  async function ask(kind, table) {
    const answer = await post(`/api/games/${room()}/advice/${kind}`).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (kind === "hint" && scene.shown === table) explain(error.message, true);
    });
    return scene.shown === table && answer?.turn === table.turn ? answer : null;
  }

  function dropHint() {
    if (hinted) retract(hinted.sentence);
    hinted = undefined;
    arrows.draw([]);
    endButton.removeAttribute("data-hinted");
  }

  async function hint() {
    const table = scene.shown;
    if (!table || !choosing()) return;
    if (barred()) return explain("There are no hints in a game between friends.", true);
    dropHint();
    hinted = { table, sentence: "The coach is thinking…" };
    explain(hinted.sentence);
    /** @type {Option[]} */
    const choices = (await ask("hint", table))?.choices ?? [];
    const [best] = choices;
    if (!best || !choosing()) return;
    hinted = { table, sentence: advise(best, choices, table.position) };
    if (best.move) pick(best.move.origin);
    arrows.draw([{ kind: "best", side: table.position.turn, move: best.move }]);
    endButton.toggleAttribute("data-hinted", best.move === null);
    explain(hinted.sentence);
  }

  /** @param {Table} table */
  async function rate(table) {
    const asked = { room: room(), table };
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
      hintButton.hidden = over || barred();
      hintButton.setAttribute("aria-disabled", String(!choosing()));
      offerReplay(over);
      reviewLink.hidden = !over || scene.calledOff;
      reviewLink.href = `/minefield/${room()}/review`;
      if (hinted && (hinted.table !== table || !choosing())) dropHint();
      bar.hidden = !wantsBar() || barred() || scene.held.length === 0;
      if (bar.hidden || over || rated.room !== room()) {
        rated = { room: room() };
        paintBar(bar, null, scene.words);
      }
      if (bar.hidden || !table) return;
      if (over) paintBar(bar, Number(table.winner === "south"), scene.words);
      else if (choosing() && rated.table !== table) rate(table);
    },
  };
}
