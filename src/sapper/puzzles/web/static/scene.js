import { createBoard } from "/static/board/board.js";
import { createViewport } from "/static/board/viewport.js";
import { find, setText } from "/static/lib/dom.js";
import { trp } from "/static/lib/i18n.js";
import { count, ROLES, SQUARES, subtitle, TITLES } from "./words.js";

/** @import { Square } from "/static/board/board.js" */
/** @import { Hint, View } from "./messages.js" */
/** @import { Role } from "./words.js" */
/** @typedef {ReturnType<typeof createScene>} Scene */

const LARGEST_SQUARE = 92;
/** From this many squares a side, the zoom buttons are shown. */
const ZOOM_FROM = 13;

/**
 * Draws a view, for play and for a replay alike.
 * @param {HTMLElement} page
 */
export function createScene(page) {
  const board = createBoard(find(".pz-grid", HTMLElement, page));
  const scroller = find(".scroller", HTMLElement, page);
  const viewport = createViewport(board, {
    scroller,
    boardFrame: find(".pz-frame", HTMLElement, page),
    stage: find(".pz-stage", HTMLElement, page),
    largest: LARGEST_SQUARE,
  });
  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, page);
  part("zoom-in").addEventListener("click", () => viewport.choose(viewport.nextSize(1)));
  part("zoom-out").addEventListener("click", () => viewport.choose(viewport.nextSize(-1)));

  /** @type {WeakMap<HTMLElement, string>} */
  const drawn = new WeakMap();

  /** @type {(view: View, hint: Hint | null) => void} */
  function drawSquares(view, hint) {
    /** @param {Square[]} squares */
    const setOf = (squares) => new Set(squares.map(String));
    const flags = { broken: setOf(view.broken), met: setOf(view.met), lit: setOf(view.lit) };
    const roles = new Map(
      /** @type {Role[]} */ (Object.keys(ROLES)).flatMap((role) =>
        (hint?.[role] ?? []).map((square) => [String(square), role]),
      ),
    );
    for (const square of board.squares()) {
      const [[row, col], key, cell] = [square, String(square), board.cell(square)];
      const clue = view.rows?.[row]?.[col] ?? ".";
      const [look, name] = appearance(view, clue, view.marks[row]?.[col] ?? ".");
      const [broken, met, lit] = [flags.broken.has(key), flags.met.has(key), flags.lit.has(key)];
      const role = roles.get(key);
      const fault = look === "clue" ? SQUARES.broken : SQUARES.clashing;
      const label = [
        name,
        broken && fault,
        met && SQUARES.met,
        lit && SQUARES.lit,
        role && ROLES[role],
      ]
        .filter(Boolean)
        .join(", ");
      if (drawn.get(cell) === label) continue;
      drawn.set(cell, label);
      board.paint(square, look, label);
      setText(cell, /\d/.test(clue) ? clue : "");
      for (const [flag, on] of Object.entries({ broken, met, lit }))
        cell.toggleAttribute(`data-${flag}`, on);
      if (role) cell.dataset.hint = role;
      else delete cell.dataset.hint;
      cell.style.setProperty("--along", String((row + col) / (view.width + view.height)));
    }
  }

  return {
    board,
    scroller,
    viewport,

    /** @type {(view: View, hint?: Hint | null) => void} */
    draw(view, hint = null) {
      page.dataset.puzzle = board.element.dataset.puzzle = view.puzzle;
      page.toggleAttribute("data-solved", view.solved);
      page.toggleAttribute("data-slim", view.height >= 2 * view.width);
      board.element.setAttribute("aria-busy", String(!view.rows));
      setText(part("title"), TITLES[view.puzzle]);
      setText(part("subtitle"), subtitle(view));
      setText(part("count"), count(view));
      part("count").toggleAttribute("data-over", view.placed > (view.total ?? Infinity));
      part("stamp").hidden = !view.solved;
      part("zoom").hidden = Math.max(view.width, view.height) < ZOOM_FROM;
      if (board.reshape(view)) {
        viewport.choose(0);
        viewport.reset();
      }
      drawSquares(view, hint);
    },
  };
}

/** @type {(view: View, clue: string, mark: string) => [look: string, name: string]} */
function appearance({ puzzle }, clue, mark) {
  if (clue === "#") return ["clue", SQUARES.wall];
  if (clue !== ".")
    return [
      "clue",
      puzzle === "lights"
        ? trp("a square of a puzzle", "wall {clue}", { clue })
        : trp("a square of a puzzle", "clue {clue}", { clue }),
    ];
  if (mark === "*") return ["placed", puzzle === "lights" ? SQUARES.lamp : SQUARES.mine];
  return mark === "x" ? ["out", SQUARES.out] : ["blank", SQUARES.blank];
}
