// Gives the shared review Minefield's board, dice and words.

import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { sayPlainly } from "/static/review/commentary.js";
import { loadReview, loadSnapshot, room } from "/static/review/loading.js";
import { startReview } from "/static/review/review.js";
import { createArrows } from "./arrows.js";
import { paintBar } from "./chance_bar.js";
import { describe } from "./coach_words.js";
import { renderVerdict, verify } from "./fairness.js";
import { LOG_SHOWN } from "./log.js";
import { SIDES, same } from "./places.js";
import { createScene } from "./scene.js";
import { createTrial } from "./trial.js";

/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { MatchState } from "/static/lib/room_client.js" */
/** @import { Report, Step } from "/static/review/types.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Path, RatedStep, Review, View } from "./messages.js" */

const page = find(".mf-page", HTMLElement);
const bar = find("#chance", HTMLElement);
const scene = createScene(
  page,
  () => 0,
  () => snapshot.match.result,
);
const arrows = createArrows(scene.board);

/** @type {(step: Review["steps"][number]) => Step} */
function toStep(step) {
  if (!("best" in step)) return step;
  const { chance, side, table, loss, slip } = step;
  const played = describe(step.played.move, table.position);
  const best = describe(step.best.move, table.position);
  const title = tr("Round {round}", { round: table.round });
  return { chance, rating: { seat: SIDES.indexOf(side), title, played, best, loss, slip } };
}

/** @type {(review: Review) => Report} */
const toReport = ({ steps, lost, worst, forfeit }) => ({
  steps: steps.map(toStep),
  lost: SIDES.map((side) => lost[side]),
  worst: SIDES.map((side) => worst[side]),
  forfeit: forfeit && { seat: SIDES.indexOf(forfeit.side), chance: forfeit.chance },
});

/** @param {Review} review */
function present(review) {
  /** @type {RatedStep | null} */
  let rated = null;
  /** @type {Path | null} */
  let tried = null;

  /** @param {Partial<Record<Arrow["kind"], Path | null>>} moves */
  function drawArrows({ played = null, best = null }) {
    const side = rated?.side ?? "south";
    arrows.draw([
      { kind: "played", side, move: played },
      { kind: "best", side, move: best },
    ]);
  }

  const trial = createTrial(scene, (move) => {
    const choice = rated?.choices.find(
      (it) =>
        same(it.move?.origin ?? null, move?.origin ?? null) &&
        same(it.move?.target ?? null, move?.target ?? null),
    );
    if (!rated || !choice) return;
    tried = move;
    drawArrows(choice.loss > 0 ? { played: move } : { best: move });
    judge(describe(move, rated.table.position), choice);
  });

  const { judge } = startReview(snapshot, {
    ...toReport(review),
    luck: tr("Luck of the dice"),
    howToTry: tr("Move a glowing marker, or end the turn."),

    draw(at, marks) {
      const step = review.steps[at];
      if (!step) return;
      const log = snapshot.view.log.slice(Math.max(0, step.told - LOG_SHOWN), step.told);
      scene.draw({ ...snapshot, view: { ...snapshot.view, ...step.table, log } });
      paintBar(bar, step.chance, scene.words);
      trial.unpick();
      rated = "best" in step ? step : null;
      drawArrows({
        played: marks.played ? rated?.played.move : null,
        best: marks.best && rated?.[marks.best].move,
      });
    },

    drawBest: () => drawArrows({ played: tried, best: rated?.best.move }),
    startTrying: () => find("[data-movable]", HTMLElement, page).focus({ preventScroll: true }),
  });
  bar.hidden = false;
}

/** @type {Snapshot<View> & MatchState} */
const snapshot = await loadSnapshot("minefield");
const { view, match } = snapshot;
find("#dice-check", HTMLElement).append(renderVerdict(verify(room, view, match.friends)));
scene.draw(snapshot);
const outcome = view.winner ? scene.words.ending() || scene.words.result(view) : "";
setText(find("#outcome", HTMLElement), outcome);
if (view.position.board.length) {
  const review = await loadReview();
  if (review) present(review);
} else sayPlainly(outcome, tr("The board was never rolled, so there is nothing to review."));
page.removeAttribute("aria-busy");
