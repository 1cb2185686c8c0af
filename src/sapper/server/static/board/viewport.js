import { fitsBetterTurned, watchTouches } from "./turning.js";

/** @typedef {{ x: number, y: number }} Point */

const SMALLEST = 12;
const LARGEST = 96;
const LARGEST_FIT = 64;
/**
 * Below `least` a fitted board would be too fine to play, so it pans at `panning` instead. A board
 * that the window could hold at `ample` is not turned.
 */
const FOR_FINGERS = { least: 22, panning: 34, ample: 25 };
const FOR_A_MOUSE = { least: 16, panning: 24, ample: 20 };
/** A board is turned so that all of it shows, which is worth finer squares. */
const LEAST_TURNED = 17;

const limits = () => (matchMedia("(pointer: coarse)").matches ? FOR_FINGERS : FOR_A_MOUSE);

/**
 * Sizes a board's squares. Panning is the scroller's own scrolling.
 * @param {import("./board.js").Board} board
 * @param {object} around
 * @param {HTMLElement} around.scroller Scrolls the board.
 * @param {HTMLElement} around.boardFrame Holds the scroller, and grows with it.
 * @param {HTMLElement} around.stage The space that the frame may fill.
 * @param {boolean} [around.inFull] Fits the whole board, however fine that makes its squares.
 * @param {number} [around.largest] The side of a square beyond which a fitted board stops growing.
 */
export function createViewport(
  board,
  { scroller, boardFrame, stage, inFull = false, largest = LARGEST_FIT },
) {
  let size = 32;
  let chosen = 0;
  let pinched = 0;
  let mayTurn = false;

  const wantsTurned = () => mayTurn && fitsBetterTurned(board.shape, limits().ample);

  function fitting() {
    const { shape, turned } = board;
    const [width, height] = turned ? [shape.height, shape.width] : [shape.width, shape.height];
    const across = (stage.clientWidth - boardFrame.offsetWidth + scroller.offsetWidth) / width;
    const down = (stage.clientHeight - boardFrame.offsetHeight + scroller.offsetHeight) / height;
    const whole = Math.min(across, down, largest);
    const { least, panning } = limits();
    if (inFull || whole >= least || (turned && whole >= LEAST_TURNED)) return whole;
    // Panning along one axis is much easier than along two, and worth a few pixels.
    const oneWay = Math.max(across, down);
    if (turned && oneWay >= LEAST_TURNED) return Math.min(oneWay, panning);
    return Math.abs(oneWay - panning) <= panning / 5 ? oneWay : panning;
  }

  /** @param {Point} [anchor] The spot on the screen that stays over the same part of the board. */
  function layOut(anchor = centreOf(scroller)) {
    if (board.shape.width === 0) return;
    const before = board.element.getBoundingClientRect();
    const wanted = Math.floor(clamp(pinched || chosen || fitting()));
    const growth = wanted / size;
    size = wanted;
    board.element.style.setProperty("--square", `${size}px`);
    const after = board.element.getBoundingClientRect();
    if (growth !== 1) {
      scroller.scrollLeft += after.left + (anchor.x - before.left) * growth - anchor.x;
      scroller.scrollTop += after.top + (anchor.y - before.top) * growth - anchor.y;
    }
    showEdges();
  }

  /** Lays the board out the way round that suits the window, once no finger is on it. */
  function refit() {
    if (board.shape.width === 0 || isTouched() || board.turned === wantsTurned()) return layOut();
    const [middle, before] = [centreOf(scroller), board.element.getBoundingClientRect()];
    const [across, down] = [(middle.x - before.left) / size, (middle.y - before.top) / size];
    board.turned = !board.turned;
    layOut();
    // The square that was in the middle stays there.
    scroller.scrollTo(
      down * size - scroller.clientWidth / 2,
      across * size - scroller.clientHeight / 2,
    );
  }

  /** Names the sides beyond which there is more board, for the page to shade. */
  function showEdges() {
    const more = {
      left: scroller.scrollLeft,
      top: scroller.scrollTop,
      right: scroller.scrollWidth - scroller.clientWidth - scroller.scrollLeft,
      bottom: scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop,
    };
    const sides = Object.entries(more).flatMap(([side, pixels]) => (pixels > 1 ? side : []));
    scroller.dataset.more = sides.join(" ");
  }

  watchPinch(scroller, (growth, anchor) => {
    pinched = clamp((pinched || size) * growth);
    layOut(anchor);
  });
  scroller.addEventListener("scroll", showEdges);
  const isTouched = watchTouches(scroller, () => board.turned !== wantsTurned() && refit());
  // Turning can resize the stage, which an observer must not do, so the window's event does it.
  addEventListener("resize", refit);
  new ResizeObserver(() => layOut()).observe(stage);

  return {
    /** @param {number} pixels The side of a square, or 0 to fit the window. */
    choose(pixels) {
      chosen = pixels;
      pinched = 0;
      layOut();
    },

    /** For a change of the frame, which leaves a different space for the board. */
    refit,

    /** @param {boolean} allowed Whether the board is turned when that fits the window better. */
    allowTurning(allowed) {
      mayTurn = allowed;
      refit();
    },

    /** @param {1 | -1} direction The next size up or down from the one on show. */
    nextSize: (direction) => clamp(Math.round(size * 1.15 ** direction)),

    /** @param {import("./board.js").Square} square Pans to it if it is out of sight. */
    panTo(square) {
      const [spot, visible] = [
        board.cell(square).getBoundingClientRect(),
        scroller.getBoundingClientRect(),
      ];
      if (spot.left < visible.left || spot.right > visible.right) {
        scroller.scrollLeft += spot.left - visible.left - visible.width / 2;
      }
      if (spot.top < visible.top || spot.bottom > visible.bottom) {
        scroller.scrollTop += spot.top - visible.top - visible.height / 2;
      }
    },

    /** For a board of a new shape. A pinch suited the old one, so it is forgotten. */
    reset() {
      pinched = 0;
      board.turned = wantsTurned();
      layOut();
      scroller.scrollTo(0, 0);
    },
  };
}

/**
 * @param {HTMLElement} scroller
 * @param {(growth: number, anchor: Point) => void} zoom
 */
function watchPinch(scroller, zoom) {
  /** @type {Point & { span: number } | null} */
  let last = null;

  /** @param {TouchEvent} event */
  function follow(event) {
    const [one, other] = event.touches;
    const now = one && other ? between(one, other) : null;
    if (now && event.cancelable) event.preventDefault();
    if (now && last && event.type === "touchmove") {
      scroller.scrollBy(last.x - now.x, last.y - now.y);
      zoom(now.span / last.span, now);
    }
    last = now;
  }

  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
    scroller.addEventListener(type, follow, { passive: false });
  }

  // A pinch on a trackpad arrives as a wheel with ctrl.
  scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const turn = Math.max(-15, Math.min(event.deltaY, 15));
      zoom(Math.exp(-turn / 100), { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );
}

/**
 * @param {Touch} one
 * @param {Touch} other
 */
function between(one, other) {
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
  };
}

/** @param {Element} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @param {number} pixels */
function clamp(pixels) {
  return Math.max(SMALLEST, Math.min(pixels, LARGEST));
}
