import { make } from "../lib/dom.js";

/** @typedef {import("./board.js").Square} Square */

/** The faces of a theme's sprite sheet, in order. */
const FACES = "012345678HF?X*WS";
/** Browsers refuse much wider canvases. */
const WIDEST = 8192;

/**
 * Draws a large board's faces on one canvas for each row in sight. Styling and painting
 * thousands of elements takes the browser several times as long.
 * @param {HTMLElement} element The board, with its rows already in it.
 * @param {number} width
 */
export function createCanvases(element, width) {
  const rows = [...element.children].map((rowElement) => {
    const canvas = make("canvas", { "aria-hidden": "true", width: "0", height: "0" });
    rowElement.append(canvas);
    return { rowElement, canvas, faces: new Uint8Array(width), inSight: false };
  });
  /** @type {Set<(typeof rows)[number]>} */
  const stale = new Set();
  /** @type {CanvasPattern[]} One for each face, so that a run of equal squares is one fill. */
  let patterns = [];
  let side = 0;
  let loading = 0;

  function drawStale() {
    const turned = element.hasAttribute("data-turned");
    /** @type {(along: number, across: number) => [x: number, y: number]} */
    const onScreen = (along, across) => (turned ? [across, along] : [along, across]);
    for (const { canvas, faces, inSight } of stale) {
      // A row out of sight gives its memory back.
      [canvas.width, canvas.height] = inSight ? onScreen(side * width, side) : [0, 0];
      const context = inSight && side > 0 ? canvas.getContext("2d") : null;
      for (let from = 0, to = 1; context && from < width; to++) {
        if (faces[to] === faces[from]) continue;
        context.fillStyle = patterns[faces[from] ?? 0] ?? "transparent";
        context.fillRect(...onScreen(from * side, 0), ...onScreen((to - from) * side, side));
        from = to;
      }
    }
    stale.clear();
  }

  /** @param {(typeof rows)[number]} row */
  function redraw(row) {
    if (stale.size === 0) queueMicrotask(drawStale);
    stale.add(row);
  }

  async function loadTheme() {
    const [thisLoad, image] = [++loading, new Image()];
    const square = element.querySelector(".square");
    if (!square) return;
    // A pseudo-element of no size holds the address, resolved against the style sheet.
    image.src = getComputedStyle(element, "::before").backgroundImage.slice(5, -2);
    await image.decode().catch(() => {});
    if (thisLoad !== loading || !image.naturalWidth) return;
    side = Math.floor(Math.min(square.clientWidth * devicePixelRatio, WIDEST / width));
    patterns = side > 0 ? cutFaces(image, side) : [];
    rows.forEach(redraw);
  }

  const visibility = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        const row = rows.find(({ rowElement }) => rowElement === target);
        if (row) redraw(Object.assign(row, { inSight: isIntersecting }));
      }
    },
    { root: element.parentElement, rootMargin: "200px" },
  );
  const size = new ResizeObserver(loadTheme);
  const theme = new MutationObserver(loadTheme);
  for (const { rowElement } of rows) visibility.observe(rowElement);
  size.observe(element);
  theme.observe(document, { subtree: true, attributeFilter: ["data-theme", "data-scheme"] });

  return {
    /**
     * @param {Square} square
     * @param {string} look
     */
    paint([row, col], look) {
      const painted = rows[row];
      if (!painted) return;
      painted.faces[col] = FACES.indexOf(look);
      if (painted.inSight) redraw(painted);
    },

    close() {
      for (const observer of [visibility, size, theme]) observer.disconnect();
    },
  };
}

/**
 * @param {HTMLImageElement} spriteSheet
 * @param {number} side
 */
function cutFaces(spriteSheet, side) {
  return [...FACES].flatMap((_, face) => {
    const tile = make("canvas", { width: String(side), height: String(side) });
    const context = tile.getContext("2d");
    context?.drawImage(spriteSheet, -face * side, 0, side * FACES.length, side);
    return context?.createPattern(tile, "repeat") ?? [];
  });
}
