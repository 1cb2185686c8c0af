// Runs the review of any game for two: stepping, the findings, and trying other moves.
import { find, setText } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { createStepper } from "../lib/stepper.js";
import { createNames } from "../lib/words.js";
import { sayAnswer, sayPlainly, sayRating, sayRefusal, sayTask, sayVerdict } from "./commentary.js";
import { luckAndSkillRows, worstMoves } from "./findings.js";
import { createGraph } from "./graph.js";
import { room } from "./loading.js";
import { createPlayOn, stepLeftAt } from "./play_on.js";
import { chanceFor } from "./words.js";

/** @import { Cost, ReviewedGame } from "./types.js" */
/** @typedef {"reading" | "trying" | "answered"} Mode Only "reading" gives the better moves away. */

const page = find("main", HTMLElement);
/** @param {string} id */
const part = (id) => find(`#${id}`, HTMLElement, page);

/** Whether the board takes moves, and with them the arrow keys. */
export const isTrying = () => page.dataset.mode === "trying";

/**
 * @param {import("../lib/room_client.js").MatchState} state
 * @param {ReviewedGame} game
 */
export function startReview({ match, seats, yours }, game) {
  const { steps } = game;
  const names = createNames({ seats, yours });
  const seat = yours[0] ?? 0;
  /** The viewer's seat, unless they held both or neither. */
  const onlySeat = yours.length === 1 ? seat : undefined;
  const stepper = createStepper(find(".stepper", HTMLElement), steps.length, show, isTrying);
  const curve = steps.map(({ chance }, step) => ({
    chance: chanceFor(seat, chance),
    marked: game.worst[seat]?.includes(step) ?? false,
  }));
  const graph = createGraph(part("graph"), seat, curve, stepper.go);
  const playOn = createPlayOn(room, sayRefusal);
  let at = 0;

  const rating = () => steps[at]?.rating;

  /** The next step at which the same seat made a mistake, or -1. */
  const nextMistake = () =>
    steps.findIndex(
      (it, step) => step > at && it.rating?.slip && it.rating.seat === rating()?.seat,
    );

  /** @param {Mode} mode */
  function setMode(mode) {
    page.dataset.mode = mode;
    for (const id of ["find-better", "play-on"])
      part(id).setAttribute("aria-disabled", String(!rating()));
    part("next-mistake").hidden = nextMistake() < 0;
  }

  /** @param {number} step Once the better moves are hidden, they stay so from step to step. */
  function show(step, hiding = page.dataset.mode !== "reading") {
    at = step;
    const rated = rating();
    setMode(hiding && rated ? "trying" : "reading");
    graph.mark(at);
    for (const button of page.querySelectorAll("[data-step]"))
      button.setAttribute("aria-current", String(button.getAttribute("data-step") === String(at)));
    if (!rated) {
      game.draw(at, { played: false, best: null });
      sayPlainly(part("outcome").textContent ?? "");
    } else if (hiding) {
      game.draw(at, { played: rated.slip, best: null });
      sayTask(rated, names, game.howToTry);
    } else {
      const best = rated.slip ? "best" : rated.loss === 0 ? "played" : null;
      game.draw(at, { played: rated.loss > 0, best });
      sayRating(rated, names);
    }
  }

  /** @param {number} step On a phone the findings are below the board, out of sight of it. */
  function visit(step) {
    stepper.go(step);
    scrollTo(0, 0);
  }

  /** @param {number} step */
  function tryAt(step) {
    if (!steps[step]?.rating) return;
    stepper.mark(step);
    show(step, true);
    game.startTrying();
  }

  /** The button that was pressed is gone, so another takes the focus. */
  function finishTrying() {
    setMode("answered");
    part(nextMistake() < 0 ? "stop-trying" : "next-mistake").focus({ preventScroll: true });
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    "find-better": () => tryAt(at),
    "next-mistake": () => tryAt(nextMistake()),
    "give-up"() {
      const rated = rating();
      if (!rated) return;
      finishTrying();
      game.draw(at, { played: rated.slip, best: "best" });
      sayAnswer(rated);
    },
    "stop-trying"() {
      show(at, false);
      part("find-better").focus({ preventScroll: true });
    },
    "play-on"() {
      const rated = rating();
      if (rated) playOn(at, onlySeat ?? rated.seat);
    },
  };
  for (const [id, act] of Object.entries(actions)) part(id).addEventListener("click", act);

  const graphTitle = names.isYou(seat)
    ? tr("Your chance of winning")
    : tr("{name}’s chance of winning", { name: names.name(seat) });
  setText(part("graph-title"), graphTitle);
  part("luck-and-skill").replaceChildren(
    ...luckAndSkillRows(game, seat, names, match.result?.reason),
  );
  part("worst").replaceChildren(
    ...[seat, 1 - seat].map((it) => worstMoves(game, it, names, visit)),
  );
  for (const section of page.querySelectorAll(".review-findings > section"))
    section.removeAttribute("hidden");
  // A game given up before any choice has no graph.
  find("section:has(#graph)", HTMLElement).hidden = steps.length < 2;
  stepper.go(stepLeftAt());

  return {
    /** @type {(tried: string, cost: Cost) => void} Tells the player what their move is worth. */
    judge(tried, cost) {
      const rated = rating();
      if (!rated) return;
      sayVerdict(tried, cost, rated);
      if (cost.slip) return;
      if (cost.loss > 0) game.drawBest();
      finishTrying();
    },
  };
}
