import { make } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { createCanvases } from "./canvases.js";

/** @typedef {[row: number, col: number]} Square */
/** @typedef {{ width: number, height: number }} Shape */
/** @typedef {ReturnType<typeof createBoard>} Board */

/** It is filled in without `tr`, which is too slow for the thousands of squares of one click. */
const LABEL = tr("Row {row}, column {column}, {content}");
const LARGE = 2000;
/** How many of a large board's squares are described before the next frame, and after each. */
const [AT_ONCE, BATCH] = [40, 2000];

/**
 * A grid of squares that knows no game. Themes style each square's `data-look`.
 * @param {HTMLElement} element
 */
export function createBoard(element) {
  /** @type {Shape} */
  let shape = { width: 0, height: 0 };
  /** @type {HTMLElement[][]} */
  let cells = [];
  /** @type {WeakMap<EventTarget, Square>} */
  const squares = new WeakMap();
  /** @type {Set<HTMLElement>} */
  let pressedCells = new Set();
  /** @type {Square} */
  let cursor = [0, 0];
  /** @type {ReturnType<typeof createCanvases> | null} */
  let canvases = null;
  /** @type {Map<number, [square: Square, look: string, label: string]>} The latest of each. */
  const undescribed = new Map();
  let describedAtOnce = 0;

  /** @param {Square} square */
  function cell([row, col]) {
    const found = cells[row]?.[col];
    if (!found) throw new RangeError(`No square [${row}, ${col}] on this board`);
    return found;
  }

  /** @param {Square} square */
  function makeCell(square) {
    const made = make("div", { class: "square", role: "gridcell", tabindex: "-1" });
    squares.set(made, square);
    return made;
  }

  /** @type {(square: Square, look: string, label: string) => void} */
  function describe(square, look, label) {
    const described = cell(square);
    described.setAttribute("data-look", look);
    const place = LABEL.replace("{row}", `${square[0] + 1}`).replace(
      "{column}",
      `${square[1] + 1}`,
    );
    described.setAttribute("aria-label", place.replace("{content}", label));
  }

  function describeLater() {
    requestAnimationFrame(() =>
      setTimeout(() => {
        let left = BATCH;
        for (const [at, waiting] of undescribed) {
          if (left-- === 0) break;
          undescribed.delete(at);
          describe(...waiting);
        }
        if (undescribed.size > 0) describeLater();
        else describedAtOnce = 0;
      }),
    );
  }

  return {
    element,
    cell,

    get shape() {
      return shape;
    },

    /** Whether rows run down the screen and columns across it. Only the drawing changes. */
    get turned() {
      return element.hasAttribute("data-turned");
    },

    set turned(turned) {
      element.toggleAttribute("data-turned", turned);
    },

    /** The one square that the Tab key stops at. */
    get cursor() {
      return cursor;
    },

    set cursor(square) {
      cell(cursor).tabIndex = -1;
      cell(square).tabIndex = 0;
      cursor = square;
    },

    /** Every square, in reading order. */
    squares: () =>
      cells.flatMap((cellRow, row) => cellRow.map((_, col) => /** @type {Square} */ ([row, col]))),

    /**
     * Where a pointer is, in squares along a row and down a column, however the board is turned.
     * @param {MouseEvent} event
     * @returns {[x: number, y: number]}
     */
    pointOf({ clientX, clientY }) {
      const { left, top, width, height } = element.getBoundingClientRect();
      const [across, down] = [(clientX - left) / width, (clientY - top) / height];
      const [x, y] = this.turned ? [down, across] : [across, down];
      return [x * shape.width, y * shape.height];
    },

    /** @param {EventTarget | null} target */
    squareOf: (target) => (target && squares.get(target)) ?? null,

    /**
     * @param {Shape} wanted
     * @returns {boolean} Whether the squares are new, and so need painting.
     */
    reshape({ width, height }) {
      if (width === shape.width && height === shape.height) return false;
      shape = { width, height };
      cells = Array.from({ length: height }, (_, row) =>
        Array.from({ length: width }, (_, col) => makeCell([row, col])),
      );
      cursor = [0, 0];
      cell(cursor).tabIndex = 0;
      element.style.setProperty("--columns", String(width));
      element.toggleAttribute("data-large", width * height > LARGE);
      element.replaceChildren(
        ...cells.map((cellRow) => make("div", { class: "squares-row", role: "row" }, ...cellRow)),
      );
      undescribed.clear();
      canvases?.close();
      canvases = width * height > LARGE ? createCanvases(element, width) : null;
      return true;
    },

    /**
     * @param {Square} square
     * @param {string} look
     * @param {string} label
     */
    paint(square, look, label) {
      if (!canvases) return describe(square, look, label);
      // The canvas is painted at once, and the labels follow in batches over a few frames.
      canvases.paint(square, look);
      if (describedAtOnce === 0) describeLater();
      if (describedAtOnce++ < AT_ONCE) describe(square, look, label);
      else undescribed.set(square[0] * shape.width + square[1], [square, look, label]);
    },

    /** @param {Square[]} pressed Only these look pressed. Any off the board are skipped. */
    showPressed(pressed) {
      const wanted = new Set(pressed.flatMap(([row, col]) => cells[row]?.[col] ?? []));
      for (const each of [...pressedCells, ...wanted])
        each.toggleAttribute("data-pressed", wanted.has(each));
      pressedCells = wanted;
    },
  };
}

/**
 * A square and the eight around it, whether or not they are on the board.
 * @param {Square} square
 * @returns {Square[]}
 */
export function neighbourhood([row, col]) {
  return [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1].map((across) => /** @type {Square} */ ([row + down, col + across])),
  );
}
