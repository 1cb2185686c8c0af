import { Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { counted } from "/static/lib/words.js";
import { LESSON_TITLES } from "../lesson_link.js";
import { studyRecentGames } from "./recent_games.js";

/** @import { PatternTotal, Weaknesses } from "./mistake_messages.js" */

const section = find("#weaknesses", HTMLElement);
const status = find("[role=status]", HTMLElement, section);

/** @param {Weaknesses} found */
function summary({ games, patterns }) {
  if (games === 0) {
    return "Play some Minesweeper, and the patterns that give you trouble will appear here. A game counts once you win it, give up or start another.";
  }
  const recent = counted(games, "recent game");
  return patterns.some((it) => it.errors > 0)
    ? `These patterns gave you the most trouble in ${recent}.`
    : `You missed no pattern in ${recent}. These took you the longest.`;
}

/** @param {PatternTotal} total */
function card({ pattern, clicks, errors, spent_ms }) {
  const title = LESSON_TITLES[pattern];
  const seconds = (spent_ms / clicks / 1000).toFixed(1);
  const record = errors ? `Missed on ${errors} of ${counted(clicks, "click")}.` : "Never missed.";
  /** @type {(href: string, words: string) => HTMLElement} */
  const link = (href, words) =>
    make("a", { class: "button", href, "aria-label": `${words}: ${title}` }, words);
  return make(
    "li",
    {},
    make("h3", {}, title),
    make("p", { class: "soft" }, `${record} A click took ${seconds} seconds on average.`),
    link(`/learn/${pattern}`, "Lesson"),
    link(`/learn/drill/${pattern}`, "Drill"),
  );
}

async function show() {
  try {
    const found = await studyRecentGames();
    setText(status, summary(found));
    const list = find("ol", HTMLElement, section);
    list.replaceChildren(...found.patterns.map(card));
    list.hidden = found.patterns.length === 0;
    const link = find("#missed-positions", HTMLElement);
    setText(link, `Try ${counted(found.due, "missed position")} again`);
    link.hidden = found.due === 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(status, error.message);
  }
}

addEventListener("pageshow", show);
