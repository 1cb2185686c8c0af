// Wires the review of a finished game together.
import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { createStepper } from "/static/lib/stepper.js";
import { createArrows } from "./arrows.js";
import { paintBar } from "./chance_bar.js";
import { chanceOf, describe, points } from "./coach_words.js";
import { renderVerdict, verify } from "./fairness.js";
import { luckAndSkillRows, whoseTitle, worstMoves } from "./findings.js";
import { createGraph } from "./graph.js";
import { other } from "./places.js";
import { createScene } from "./scene.js";

/** @import { Snapshot } from "/static/lib/event_queue.js" */
/** @import { MatchState } from "/static/lib/room_client.js" */
/** @import { RatedStep, Review, View } from "./messages.js" */

const LOG_SHOWN = 30;
const EXPLAIN_WAIT_MS = 2000;

const page = find(".mf-page", HTMLElement);
const status = find("#status", HTMLElement);
const note = find("#note", HTMLElement);
const outcome = find("#outcome", HTMLElement);
const bar = find("#chance", HTMLElement);
const scene = createScene(
  page,
  () => 0,
  () => snapshot.match.result,
);
const arrows = createArrows(scene.board);

/** @param {RatedStep} step */
function showRating({ side, table, best, played, loss, slip }) {
  /** @type {(kind: string, shown: unknown) => (Node | string)[]} */
  const key = (kind, shown) => (shown ? [make("i", { "data-key": kind })] : []);
  const kind = loss > 0 ? "played" : "best";
  const choice = `${scene.words.name(side)} chose to ${describe(played.move, table.position)}.`;
  const better = `Better by ${points(loss)}: ${describe(best.move, table.position)}.`;
  status.replaceChildren(...key(kind, played.move), choice);
  if (slip) note.replaceChildren(...key("best", best.move), better);
  else setText(note, loss > 0 ? "Within a point of the best choice." : "The best choice.");
  arrows.draw([
    { kind, side, move: played.move },
    { kind: "best", side, move: slip ? best.move : null },
  ]);
}

/** @type {(snapshot: Snapshot<View>, review: Review, reason?: string) => void} */
function present(snapshot, review, reason) {
  const { words, ownSides } = scene;
  const side = ownSides[0] ?? "south";
  const { steps } = review;
  const stepper = createStepper(find(".stepper", HTMLElement), steps.length, show);
  const curve = steps.map(({ chance }, at) => ({
    chance: chanceOf(side, chance),
    marked: review.worst[side].includes(at),
  }));
  const graph = createGraph(find("#graph", HTMLElement), side, curve, stepper.go);

  /** @param {number} at */
  function show(at) {
    const step = steps[at];
    if (!step) return;
    const log = snapshot.view.log.slice(Math.max(0, step.told - LOG_SHOWN), step.told);
    scene.draw({ ...snapshot, view: { ...snapshot.view, ...step.table, log } });
    paintBar(bar, step.chance, words);
    graph.mark(at);
    for (const button of page.querySelectorAll("[data-step]"))
      button.setAttribute("aria-current", String(button.getAttribute("data-step") === String(at)));
    if ("best" in step) return showRating(step);
    arrows.draw([]);
    setText(status, outcome.textContent ?? "");
    setText(note, "");
  }

  /** @param {number} at On a phone the list is below the board, out of sight of it. */
  function visit(at) {
    stepper.go(at);
    scene.board.root.scrollIntoView({ block: "nearest" });
  }

  setText(find("#graph-title", HTMLElement), `${whoseTitle(side, words)} chance of winning`);
  find("#luck-and-skill", HTMLElement).replaceChildren(
    ...luckAndSkillRows(review, side, words, reason),
  );
  find("#worst", HTMLElement).replaceChildren(
    worstMoves(review, side, words, visit),
    worstMoves(review, other(side), words, visit),
  );
  for (const part of page.querySelectorAll(".mf-findings > section"))
    part.removeAttribute("hidden");
  // A game given up before any choice has no graph.
  find("section:has(#graph)", HTMLElement).hidden = steps.length < 2;
  bar.hidden = false;
  stepper.go(0);
}

async function loadReview() {
  const why =
    "The first review after an install waits up to a minute for the coach to be compiled.";
  const slow = setTimeout(() => setText(note, why), EXPLAIN_WAIT_MS);
  try {
    present(snapshot, await post(`/api/games/${room}/advice/review`), match.result?.reason);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(status, error.message);
    setText(note, "");
  } finally {
    clearTimeout(slow);
  }
}

/** @type {Snapshot<View> & MatchState} A finished game never changes, so one snapshot is enough. */
const snapshot = await new Promise((resolve) => {
  /** @type {import("/static/lib/room_client.js").RoomClient} */
  const client = createRoomClient("minefield", {
    /** @param {Snapshot<View>} first */
    draw: ({ view }) => client.matchState && resolve({ ...client.matchState, view }),
    animate() {},
  });
});
const { view, match } = snapshot;
const room = document.body.dataset.room ?? "";
find("#dice-check", HTMLElement).append(renderVerdict(verify(room, view, match.friends)));
scene.draw(snapshot);
if (view.winner) setText(outcome, scene.words.ending() || scene.words.result(view));
if (view.position.board.length) await loadReview();
else {
  setText(status, outcome.textContent ?? "");
  setText(note, "The board was never rolled, so there is nothing to review.");
}
page.removeAttribute("aria-busy");
