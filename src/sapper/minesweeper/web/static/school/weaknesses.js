import { Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { decimal, tr, trn, trp } from "/static/lib/i18n.js";
import { LESSON_TITLES } from "../lesson_link.js";
import { studyRecentGames } from "./recent_games.js";

/** @import { PatternTotal, Weaknesses } from "./mistake_messages.js" */

const section = find("#weaknesses", HTMLElement);
const status = find("[role=status]", HTMLElement, section);

/** @param {Weaknesses} found */
function summary({ games, patterns }) {
  if (games === 0) {
    return tr(
      "Play some Minesweeper, and the patterns that give you trouble will appear here. A game counts once you win it, give up or start another.",
    );
  }
  return patterns.some((it) => it.errors > 0)
    ? trn(
        "These patterns gave you the most trouble in {count} recent game.",
        "These patterns gave you the most trouble in {count} recent games.",
        games,
      )
    : trn(
        "You missed no pattern in {count} recent game. These took you the longest.",
        "You missed no pattern in {count} recent games. These took you the longest.",
        games,
      );
}

/** @param {PatternTotal} total */
function card({ pattern, clicks, errors, spent_ms }) {
  const title = LESSON_TITLES[pattern];
  const seconds = decimal(spent_ms / clicks / 1000, 1);
  const pace = tr("A click took {seconds} seconds on average.", { seconds });
  const record = errors
    ? trn("Missed on {errors} of {count} click.", "Missed on {errors} of {count} clicks.", clicks, {
        errors,
      })
    : tr("Never missed.");
  /** @type {(href: string, words: string, label: string) => HTMLElement} */
  const link = (href, words, label) =>
    make("a", { class: "button", href, "aria-label": label }, words);
  return make(
    "li",
    {},
    make("h3", {}, title),
    make("p", { class: "soft" }, `${record} ${pace}`),
    link(`/learn/${pattern}`, tr("Lesson"), tr("Lesson: {title}", { title })),
    link(
      `/learn/drill/${pattern}`,
      trp("a practice exercise", "Drill"),
      tr("Drill: {title}", { title }),
    ),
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
    setText(
      link,
      trn("Try {count} missed position again", "Try {count} missed positions again", found.due),
    );
    link.hidden = found.due === 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(status, error.message);
  }
}

addEventListener("pageshow", show);
