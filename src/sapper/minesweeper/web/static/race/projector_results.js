import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { podium, roundEntries, roundTable, standingsTable } from "./standings.js";

/** @import { Race } from "./messages.js" */

const ROWS_ON_A_PAGE = 10;
const PAGE_MS = 8000;

/** @type {(table: HTMLTableElement, page: number) => HTMLTableElement} */
function cutToPage(table, page) {
  for (const [at, row] of table.querySelectorAll("tbody tr").entries())
    if (Math.floor(at / ROWS_ON_A_PAGE) !== page) row.remove();
  return table;
}

/** @param {number} rows */
const pageNumbers = (rows) => [...Array(Math.max(1, Math.ceil(rows / ROWS_ON_A_PAGE))).keys()];

/**
 * Between rounds, the round is beside the standings. At the end, each in turn is beside the podium.
 * @param {Race} race
 * @returns {(() => HTMLElement[])[]} What draws each page.
 */
function pagesOf(race) {
  /** @param {number} page */
  const round = (page) => cutToPage(roundTable(race), page);
  /** @param {number} page */
  const standings = (page) => cutToPage(standingsTable(race), page);
  const ofStandings = pageNumbers(race.racers.length);
  if (!race.over) return ofStandings.map((page) => () => [round(page), standings(page)]);
  const ofRound = pageNumbers(roundEntries(race, race.results.length).length);
  return [
    ...(race.rounds > 1 ? ofStandings : []).map((page) => () => [podium(race), standings(page)]),
    ...ofRound.map((page) => () => [podium(race), round(page)]),
  ];
}

/**
 * The results, a few large rows at a time. The pages turn by themselves until someone turns one.
 * @param {HTMLElement} stage
 * @param {HTMLElement} pager
 */
export function createResults(stage, pager) {
  /** @type {ReturnType<typeof pagesOf>} */
  let pages = [];
  let [at, timer] = [0, 0];

  /** @param {number} by */
  function turn(by) {
    at = (at + by + pages.length) % pages.length;
    stage.replaceChildren(...(pages[at]?.() ?? []));
    setText(
      find("span", HTMLElement, pager),
      tr("Page {page} of {pages}", { page: at + 1, pages: pages.length }),
    );
  }

  for (const button of pager.querySelectorAll("button"))
    button.addEventListener("click", () => {
      clearInterval(timer);
      turn(Number(button.dataset.turns));
    });

  return {
    /** @param {Race | null} race Null while there are no results to show. */
    show(race) {
      if (!race) clearInterval(timer);
      else if (pages.length === 0) [at, timer] = [0, setInterval(turn, PAGE_MS, 1)];
      pages = race ? pagesOf(race) : [];
      pager.hidden = pages.length < 2;
      if (!race) return;
      stage.style.setProperty("--rows", String(Math.min(race.racers.length, ROWS_ON_A_PAGE)));
      turn(0);
    },
  };
}
