// One racer's board in the replay of a round, and the layout of several.
import { createBoard } from "/static/board/board.js";
import { get, Refusal } from "/static/lib/api.js";
import { make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { createBoardMarks } from "../board_marks.js";
import { isOver, withRuns } from "../view.js";
import { ordinal, percent, racerName, raceTime } from "./standings.js";

/** @import { Patch, View } from "../messages.js" */
/** @import { Race, Racer, RoundEntry } from "./messages.js" */
/** @typedef {RoundEntry & { racer: Racer }} Entry */
/** @typedef {import("/static/replay/replay_data.js").ReplayData<View, Patch>} ReplayData */
/** @typedef {{ ms: number, patch: Patch, frozenUntil: number }} Move Its times are the game's own. */

/** The sides of a square in pixels. Boards that would need smaller ones scroll instead. */
const [SMALLEST, LARGEST] = [10, 40];
/** In pixels, as in replay.css: the gap between boards, and the two lines of text around each. */
const [GAP, CAPTIONS] = [12, 56];
/** In pixels. A narrower column has no room for a place and a name. */
const NARROWEST = 150;

/** @type {(replay: ReplayData, cutoffMs: number) => Move[]} Only those that counted. */
function movesOf({ steps }, cutoffMs) {
  let ms = 0;
  return steps.flatMap(({ at_ms, events }) => {
    const panel = events.at(-1);
    if (!panel) return [];
    ms = Math.max(ms, panel.elapsed_ms + at_ms - (panel.running_since_ms ?? at_ms));
    if (ms > cutoffMs) return [];
    const frozenUntil = ms + (panel.frozen_until_ms ?? at_ms) - at_ms;
    return events.map((patch) => ({ ms, patch, frozenUntil }));
  });
}

/**
 * @param {Entry} entry
 * @param {Race} race
 */
export function createReplayBoard(entry, race) {
  const { name } = entry.racer;
  const grid = make("div", {
    class: "squares",
    role: "grid",
    "aria-label": tr("Board of {name}", { name }),
  });
  const frame = make("div", { class: "scroller" });
  const state = make("span", {}, tr("Loading…"));
  const foot = make("p", { class: "replay-state" }, state);
  const place = make("span", {}, ordinal(entry.place));
  const heading = make("h2", {}, place, " ", racerName(entry.racer, race));
  const element = make("section", { class: "replay-board" }, heading, frame, foot);
  const board = createBoard(grid);
  const marks = createBoardMarks(board);
  /** @type {View} */
  let start;
  /** @type {Move[]} */
  let moves = [];
  let shownMoves = 0;
  const endMs = () => moves.find(({ patch }) => isOver(patch))?.ms ?? entry.cutoff_ms;

  /** @type {(move: Move | undefined, ms: number) => [look: string, words: string]} */
  function describe(move, ms) {
    if (ms >= endMs())
      return entry.time_ms === null
        ? [
            "out",
            trp("a racer who did not finish", "Out at {progress}", {
              progress: percent(entry.progress),
            }),
          ]
        : ["cleared", raceTime(entry.time_ms)];
    if (move && ms < move.frozenUntil) return ["frozen", trp("a racer who hit a mine", "Frozen")];
    return ["racing", trp("a racer who is still playing", "Racing")];
  }

  return {
    element,

    /** It has no squares unless the game has loaded. */
    get shape() {
      return board.shape;
    },

    /** When this board changes. */
    times: () => [0, ...moves.map(({ ms }) => ms), endMs()],

    /** Fetches the game, or says in its place why there is none. */
    async load() {
      try {
        /** @type {ReplayData} */
        const replay = await get(`/api/games/${entry.game}/replay`);
        [start, moves] = [replay.view, movesOf(replay, entry.cutoff_ms)];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const reason = error.code === "no_such_game" ? tr("This game was deleted.") : error.message;
        frame.replaceWith(make("p", { class: "replay-missing" }, reason));
        return setText(state, "");
      }
      marks.draw(start);
      frame.append(grid);
      const href = `/minesweeper/${entry.game}/replay`;
      foot.append(
        make(
          "a",
          { href, "aria-label": tr("Review the game of {name}", { name }) },
          trp("a link to a game’s review", "Review"),
        ),
      );
    },

    /** @param {number} ms The time into the round. */
    show(ms) {
      const made = moves.filter((move) => move.ms <= ms);
      if (made.length !== shownMoves) {
        shownMoves = made.length;
        const runs = made.flatMap(({ patch }) => patch.runs);
        marks.draw({ ...start, ...made.at(-1)?.patch, rows: withRuns(start.rows, runs) });
      }
      const [look, words] = describe(made.at(-1), ms);
      element.dataset.status = look;
      setText(state, words);
    },
  };
}

/**
 * Keeps the boards in whichever number of columns gives them the largest squares.
 * @param {HTMLElement} stage
 * @param {import("/static/board/board.js").Shape} shape
 */
export function fitBoards(stage, { width, height }) {
  const count = stage.childElementCount;

  /** @param {number} columns */
  function layout(columns) {
    const rows = Math.ceil(count / columns);
    const across = ((stage.clientWidth + GAP) / columns - GAP) / width;
    const down = ((stage.clientHeight + GAP) / rows - GAP - CAPTIONS) / height;
    return { columns, side: Math.floor(Math.min(across, Math.max(down, SMALLEST), LARGEST)) };
  }

  function fit() {
    const most = Math.max(1, Math.floor((stage.clientWidth + GAP) / (NARROWEST + GAP)));
    const layouts = Array.from({ length: Math.min(count, most) }, (_, at) => layout(at + 1));
    const { columns, side } = layouts.reduce((best, next) =>
      next.side >= best.side ? next : best,
    );
    stage.style.setProperty("--across", String(columns));
    stage.style.setProperty("--square", `${side}px`);
    stage.style.setProperty("--board-width", `${side * width}px`);
  }

  new ResizeObserver(fit).observe(stage);
}
