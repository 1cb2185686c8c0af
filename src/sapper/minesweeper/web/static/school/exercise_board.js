import { createBoard } from "/static/board/board.js";
import { watchKeys } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { createViewport } from "/static/board/viewport.js";
import { announce } from "/static/lib/announce.js";
import { Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { play } from "/static/lib/sound.js";
import { createBoardMarks } from "../board_marks.js";
import { createOverlay } from "../overlay.js";
import { gameOptions, settings } from "../settings.js";
import { initialView, isCovered } from "../view.js";

/** @import { Intent } from "/static/board/gestures.js" */
/** @import { Highlights } from "../messages.js" */
/** @import { Click, Position, Verdict } from "./messages.js" */
/** @typedef {Click["square"]} Square */

const LARGEST_SQUARE = 88;

/** @type {(squares: Square[]) => [number, number, string][]} Numbers to outline. */
export const unlettered = (squares) => squares.map(([row, col]) => [row, col, ""]);

/**
 * The board of a page that extends templates/school/exercise.html. Call `show` for each exercise.
 * It takes the input, has each click judged, and draws the verdict. After a wrong click it shows
 * the counterexample until the player presses "Try again" or the board.
 * @param {object} page
 * @param {(clicks: Click[]) => Promise<Verdict>} page.judge Asks the server about the last click.
 * @param {(verdict: Verdict) => void} [page.onVerdict] Called once a verdict is drawn.
 */
export function createExerciseBoard({ judge, onVerdict }) {
  const main = find("main", HTMLElement);
  const scroller = find(".scroller", HTMLElement);
  const tool = find("#tool", HTMLElement);
  const tryAgain = find("#try-again", HTMLElement);
  const board = createBoard(find("[role=grid]", HTMLElement));
  const viewport = createViewport(board, {
    scroller,
    boardFrame: find(".board-frame", HTMLElement),
    stage: find(".stage", HTMLElement),
    largest: LARGEST_SQUARE,
  });
  const marks = createBoardMarks(board);
  const overlay = createOverlay(board);
  main.dataset.theme = settings.values.theme;

  /** @type {{ start: Position, now: Position, clicks: Click[] } | null} Null takes no input. */
  let attempt = null;
  /** @type {Highlights | null} What the task speaks of. */
  let outlined = null;
  /** Clicks are judged in turn, so that a quick player loses none. */
  let judging = Promise.resolve();

  /** @type {(position: Position, rows?: string[]) => void} */
  function draw({ mines_left, clicks_left, ...position }, rows = position.rows) {
    overlay.showChances(null);
    const counter = find("#counter", HTMLElement);
    counter.hidden = mines_left === null && clicks_left === null;
    if (clicks_left !== null)
      setText(counter, tr("Clicks left: {clicks}", { clicks: clicks_left }));
    else if (mines_left !== null)
      setText(counter, tr("Mines left: {mines}", { mines: mines_left }));
    const size = { width: rows[0]?.length ?? 0, height: rows.length, mines: 0 };
    if (marks.draw({ ...initialView({ ...size, ...gameOptions() }), rows })) viewport.reset();
    else viewport.refit();
    overlay.highlight(outlined);
  }

  /** @type {(words: string, outcome?: Verdict["outcome"]) => void} */
  function say(words, outcome) {
    main.dataset.outcome = outcome ?? "";
    find("#verdict", HTMLElement).textContent = words;
    tryAgain.hidden = outcome !== "wrong" && outcome !== "out_of_clicks";
    tool.hidden = !tryAgain.hidden || outcome === "done";
  }

  /** @param {unknown} error Anything but a refusal is thrown again. */
  function sayRefusal(error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  }

  /** Takes a counterexample away. */
  function resume() {
    if (!attempt) return;
    if (document.activeElement === tryAgain) board.cell(board.cursor).focus();
    draw(attempt.now);
    say("");
  }

  /** @param {Click} click */
  function submit(click) {
    const judged = attempt;
    if (!tryAgain.hidden) return resume();
    judging = judging.then(async () => {
      if (!judged || attempt !== judged || !tryAgain.hidden) return;
      try {
        const verdict = await judge([...judged.clicks, click]);
        if (attempt === judged) showVerdict(click, verdict);
      } catch (error) {
        if (error instanceof Refusal) say(error.message);
        else reportError(error);
      }
    });
  }

  /** @type {(click: Click, verdict: Verdict) => void} */
  function showVerdict(click, verdict) {
    const { outcome, position, counterexample, chances } = verdict;
    if (!attempt) return;
    if (outcome === "right")
      Object.assign(attempt, { now: position, clicks: [...attempt.clicks, click] });
    if (outcome === "out_of_clicks") Object.assign(attempt, { now: attempt.start, clicks: [] });
    if (outcome === "done") attempt = null;
    if (outcome !== "idle") draw(position, counterexample ?? position.rows);
    if (chances) overlay.showChances({ chances, safe: [], mines: certainMines(chances) });
    say(verdict.words, outcome);
    if (outcome === "wrong") play("blast");
    else if (outcome !== "idle") play(click.kind === "flag" ? "flag" : "tick");
    if (outcome === "right") announce(board.cell(click.square).ariaLabel ?? "");
    onVerdict?.(verdict);
  }

  /** @param {Square} square */
  const dig = (square) =>
    submit({ kind: isCovered(marks.markAt(square)) ? "dig" : "chord", square });
  /** @param {Square} square */
  const flag = (square) => submit({ kind: "flag", square });
  /** @param {Square} square */
  const chord = (square) => submit({ kind: "chord", square });

  /** @param {Intent} intent */
  function act({ gesture, square }) {
    const covered = isCovered(marks.markAt(square));
    // The first click of a double click has already done the work.
    if (gesture === "right-up" || (gesture === "double" && !tryAgain.hidden)) return;
    if (gesture === "right") return covered ? flag(square) : undefined;
    if (gesture === "both" || !covered) return chord(square);
    const flagging = find(":checked", HTMLInputElement, tool).value === "flag";
    return flagging === (gesture === "hold") ? dig(square) : flag(square);
  }

  watchPointer(board, scroller, {
    act,
    press: (intent) =>
      board.showPressed(attempt && intent?.gesture === "left" ? [intent.square] : []),
  });
  watchKeys(board, { " ": dig, Enter: dig, d: dig, f: flag, c: chord });
  tryAgain.addEventListener("click", resume);

  return {
    board,
    highlight: overlay.highlight,
    say,
    sayRefusal,
    resume,

    /** The right clicks so far. */
    get clicks() {
      return attempt?.clicks ?? [];
    },

    /**
     * Starts an exercise.
     * @param {Position} position
     * @param {string} task What to do, in a sentence or two.
     * @param {Highlights | null} [highlights] These stay for the whole exercise.
     */
    show(position, task, highlights = null) {
      outlined = highlights;
      const focused = board.element.contains(document.activeElement);
      attempt = { start: position, now: position, clicks: [] };
      find("[value=dig]", HTMLInputElement, tool).checked = true;
      setText(find("#task", HTMLElement), task);
      say("");
      draw(position);
      if (focused) board.cell(board.cursor).focus();
    },

    /** @param {"dig" | "flag"} name What a tap does, until the player chooses otherwise. */
    chooseTool(name) {
      find(`[value=${name}]`, HTMLInputElement, tool).checked = true;
    },

    /** Takes no more input until the next `show`. */
    stop() {
      attempt = null;
      tryAgain.hidden = tool.hidden = true;
    },
  };
}

/** @type {(chances: number[][]) => Square[]} */
const certainMines = (chances) =>
  chances.flatMap((line, row) =>
    line.flatMap((chance, col) => (chance === 1 ? [/** @type {Square} */ ([row, col])] : [])),
  );
