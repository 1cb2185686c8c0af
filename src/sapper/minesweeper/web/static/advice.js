import { watchShortcuts } from "/static/board/keys.js";
import { post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { createPager } from "/static/lib/pager.js";
import { inThemeWords } from "./garden.js";
import { showLesson } from "./lesson_link.js";
import { createOverlay } from "./overlay.js";
import { settings } from "./settings.js";

/** @import { Chances, Hint, HintStep, LossVerdict, Square } from "./messages.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {Pick<HintStep, "words"> & Partial<HintStep>} Step */
/** @typedef {{ hint: Hint, better_move: Hint, chances: Chances, verdict: LossVerdict }} Answers */

const [SLOW_MS, VERY_SLOW_MS] = [400, 2500];
const LONG_TEXT = 100;
/** About as many letters as the link to a lesson has. */
const LINK_TEXT = 20;
const LEGEND = tr("Each figure is the chance of a mine, in per cent. 0 is safe.");

/**
 * Hints, the overlay of chances, and the verdict on a loss.
 * @param {{ readonly room: string }} client
 * @param {Scene} scene
 */
export function watchAdvice(client, scene) {
  const overlay = createOverlay(scene.board);
  const line = find("#advice", HTMLElement);
  const progress = find("progress", HTMLProgressElement, line);
  const showMe = find("#show-me", HTMLButtonElement);
  const hintButton = find("#hint", HTMLButtonElement);
  const chancesButton = find("#chances", HTMLButtonElement);

  /** The `scene.position` that the advice on the page is about. */
  let position = -1;
  /** @type {Step | null} */
  let step = null;
  /** @type {(() => void) | null} What "Show me" does. */
  let next = null;
  let note = "";
  let chancesOn = false;
  /** @type {Map<string, string>} For each kind that is awaited, what to say meanwhile. */
  const awaited = new Map();

  const playing = () => scene.yours && scene.game?.status === "playing" && !scene.game.contest;

  /** A game that ends after its fatal move was taken back has no move to judge. */
  const showsExplodedMine = () =>
    scene.board.squares().some((square) => scene.markAt(square) === "X");

  const room = find(".status", HTMLElement);
  const showWords = createPager(
    find("#advice-words", HTMLElement),
    () => line.offsetHeight <= room.clientHeight,
  );

  function show() {
    const waiting = [...awaited.values()].find(Boolean);
    const words = waiting ?? step?.words ?? note;
    setText(find("#advice-places", HTMLElement), (!waiting && step?.spoken) || "");
    const lesson = waiting ? null : step?.lesson;
    showLesson(find("#advice-lesson", HTMLElement), lesson);
    // A Chinese character is as wide as two letters.
    const letters = words.replace(/\p{sc=Han}/gu, "xx").length;
    line.toggleAttribute("data-long", letters + (lesson ? LINK_TEXT : 0) > LONG_TEXT);
    line.hidden = words === "";
    progress.hidden = !waiting;
    showMe.hidden = !next;
    showWords(inThemeWords(words));
    hintButton.disabled = chancesButton.disabled = !playing();
    chancesButton.setAttribute("aria-pressed", String(chancesOn));
  }

  /**
   * @param {Step[]} steps The first is shown, and the rest wait for "Show me".
   * @param {(() => void) | null} then What "Show me" does if there is only one step.
   */
  function present([first, ...rest], then = null) {
    step = first ?? null;
    next = rest.length > 0 ? () => present(rest) : then;
    overlay.highlight(step?.lights ?? null);
    const { safe, guess, area } = step?.lights ?? {};
    const spot = safe?.[0] ?? guess?.[0] ?? area?.[area.length >> 1];
    if (spot) scrollToSquare(spot);
    show();
  }

  /** @param {Square} square */
  function scrollToSquare(square) {
    const { scroller, board } = scene;
    const [box, view] = [
      board.cell(square).getBoundingClientRect(),
      scroller.getBoundingClientRect(),
    ];
    const across = box.x + box.width / 2 - view.x - view.width / 2;
    const down = box.y + box.height / 2 - view.y - view.height / 2;
    scroller.scrollBy(
      Math.abs(across) > view.width / 2 - 2 * box.width ? across : 0,
      Math.abs(down) > view.height / 2 - 2 * box.height ? down : 0,
    );
  }

  /**
   * Sends one request of a kind at a time, and drops an answer about an earlier position.
   * @template {keyof Answers} Kind
   * @param {Kind} kind
   * @param {(answer: Answers[Kind]) => void} onAnswer
   */
  async function ask(kind, onAnswer) {
    if (awaited.has(kind)) return;
    const asked = scene.position;
    /** @param {string} words */
    const say = (words) => {
      if (asked === scene.position) awaited.set(kind, words);
      show();
    };
    awaited.set(kind, "");
    const timers = [
      setTimeout(say, SLOW_MS, tr("The solver is thinking.")),
      setTimeout(say, VERY_SLOW_MS, tr("This position takes a while to work out.")),
    ];
    const answer = await post(`/api/games/${client.room}/advice/${kind}`).catch((error) => error);
    timers.forEach(clearTimeout);
    awaited.delete(kind);
    if (asked !== scene.position) refresh(kind);
    else if (answer instanceof Refusal) {
      overlay.showChances(null);
      present([{ words: answer.message }]);
    } else onAnswer(answer);
    show();
  }

  /** @param {string} kind Requested again, if it is a kind that needs no press: chances or verdict. */
  function refresh(kind) {
    if (kind === "chances" && chancesOn && playing()) ask(kind, onChances);
    const status = scene.game?.status;
    const lost = status === "lost" || (status === "dead" && scene.yours);
    // No verdict is given on a secret board, or on a mine after which the game went on.
    const judged = !scene.game?.concealed && !scene.game?.frozen_until_ms;
    if (kind === "verdict" && lost && judged && showsExplodedMine()) ask(kind, onVerdict);
  }

  /** @param {Chances} answer */
  function onChances(answer) {
    if (!chancesOn) return;
    overlay.showChances(answer);
    note = answer.note || LEGEND;
  }

  /** @param {LossVerdict} verdict */
  function onVerdict({ words, more, lesson }) {
    const dead = scene.game?.status === "dead";
    const lead = scene.yours ? tr("You lost.") : tr("This game was lost.");
    const showBetter = () => ask("better_move", ({ steps }) => present(steps));
    present(
      [{ words: `${dead ? tr("You hit a mine.") : lead} ${words}`, lesson }],
      more ? showBetter : null,
    );
  }

  function hint() {
    if (next) next();
    else if (playing()) ask("hint", ({ steps }) => present(steps));
  }

  function hideChances() {
    overlay.showChances(null);
    note = "";
  }

  function toggleChances() {
    if (!playing()) return;
    chancesOn = !chancesOn;
    hideChances();
    refresh("chances");
    show();
  }

  scene.watch(() => {
    if (position === scene.position) return;
    position = scene.position;
    // If the chances stayed on, they would make the next game unranked.
    if (scene.game?.status === "ready") chancesOn = false;
    if (!playing()) hideChances();
    for (const kind of awaited.keys()) awaited.set(kind, "");
    present([]);
    refresh("chances");
    refresh("verdict");
  });
  settings.watch(show);
  hintButton.addEventListener("click", hint);
  showMe.addEventListener("click", hint);
  chancesButton.addEventListener("click", toggleChances);
  watchShortcuts({ h: hint, o: toggleChances });
}
