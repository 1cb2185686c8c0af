// Gives the shared review the board, the scores and the words of Flags.

import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { createSettings } from "/static/lib/settings.js";
import { describeSquare } from "/static/lib/words.js";
import { describeEnding } from "/static/match/words.js";
import { sayRefusal } from "/static/review/commentary.js";
import { loadReview, loadSnapshot, room } from "/static/review/loading.js";
import { startReview } from "/static/review/review.js";
import { createScene } from "./scene.js";
import { createTrial } from "./trial.js";

/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { MatchState } from "/static/lib/room_client.js" */
/** @import { Step } from "/static/review/types.js" */
/** @import { Choice, Mistake, Move, Review, ReviewStep, TriedMove, View } from "./messages.js" */

/** @type {Record<Mistake, string>} */
const MISTAKES = {
  missed_mine: tr("A certain mine missed"),
  gave_mines: tr("Mines handed over"),
  wasted_bomb: tr("A bomb wasted"),
  missed_bomb: tr("The bomb held back"),
  weaker_square: tr("A weaker square"),
};

const page = find(".fl-page", HTMLElement);
page.dataset.theme = createSettings("flags", { theme: "modern" }).values.theme;
const scene = createScene(page, () => 0);

/** @param {Move} move As an order: "open row 1, column 2". */
function describe({ row, col, bomb }) {
  const square = describeSquare([row, col]);
  return bomb
    ? trp("a move, named inside a sentence", "bomb {square}", { square })
    : trp("a move, named inside a sentence", "open {square}", { square });
}

/** @type {(step: ReviewStep, at: number) => Step} */
const toStep = ({ chance, seat, played, best, loss, mistake, words }, at) => ({
  chance,
  rating: {
    seat,
    loss,
    slip: mistake !== null,
    title: mistake
      ? tr("Move {number}: {mistake}", { number: at + 1, mistake: MISTAKES[mistake] })
      : tr("Move {number}", { number: at + 1 }),
    played: describe(played.move),
    best: describe(best.move),
    reason: words,
  },
});

/** @param {"best" | "played"} kind Makes a function that frames a move on the board, or none. */
function createFrame(kind) {
  const frame = make("div", { "data-move": kind, hidden: "" });
  find(".fl-board", HTMLElement).append(frame);
  return (/** @type {Choice | undefined} */ choice) => scene.placeMark(frame, choice?.corners);
}

/** @param {Review} review */
function present(review) {
  const [framePlayed, frameBest] = [createFrame("played"), createFrame("best")];
  let shownAt = 0;
  /** Counts tries and steps, so that an answer that comes late is dropped. */
  let latest = 0;

  /** @param {Move} move */
  async function tryMove(move) {
    const asked = ++latest;
    try {
      /** @type {TriedMove} */
      const tried = await post(`/api/games/${room}/review/try`, { step: shownAt, ...move });
      if (asked !== latest) return;
      framePlayed(tried.loss > 0 ? tried.choice : undefined);
      frameBest(tried.loss > 0 ? undefined : tried.choice);
      judge(describe(move), tried);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked === latest) sayRefusal(error.message);
    }
  }

  const trial = createTrial(scene, tryMove);
  const { judge } = startReview(snapshot, {
    ...review,
    steps: [...review.steps.map(toStep), review.end],
    luck: tr("Luck of the squares"),
    howToTry: tr("Choose a covered square. To try the bomb, pick it up first."),

    draw(at, marks) {
      [shownAt, latest] = [at, latest + 1];
      const step = review.steps[at];
      scene.draw({ ...snapshot, view: { ...snapshot.view, ...(step ?? review.end).table } });
      trial.reset();
      framePlayed(marks.played ? step?.played : undefined);
      frameBest(marks.best ? step?.[marks.best] : undefined);
    },

    drawBest: () => frameBest(review.steps[shownAt]?.best),
    startTrying: () => scene.board.cell(scene.board.cursor).focus({ preventScroll: true }),
  });
}

/** @type {Snapshot<View> & MatchState} */
const snapshot = await loadSnapshot("flags");
const { view, match } = snapshot;
scene.draw(snapshot);
const outcome = describeEnding(match, snapshot) || scene.words.result(view.winner ?? 0, view);
setText(find("#outcome", HTMLElement), outcome);
const review = await loadReview();
if (review) present(review);
page.removeAttribute("aria-busy");
