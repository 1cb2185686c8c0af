import { find, make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { among, markerOn, other, SIDES, same } from "./places.js";

/** @import { Move, Path, Place, Position, Side, Square, Table } from "./messages.js" */
/** @import { Spot } from "./places.js" */
/** @import { Words } from "./words.js" */
/** @typedef {{ moves: Move[], picked: Place | null }} Selection The legal moves, and the picked marker. */
/** @typedef {ReturnType<typeof createBoard>} Board */

export const LENGTH = 6;
const MARKERS = 4;
const GROUNDS = { frozen: trp("a square", "frozen"), crater: trp("a square", "blown up") };
const OFFERS = {
  move: trp("a square that the picked marker can move to", "open move"),
  capture: trp("a square where the picked marker can capture", "capture"),
};
const TRAYS = {
  home: trp("a narrow tray where markers wait to enter the board", "Home"),
  off: trp("a narrow tray where markers leave the board", "Exit"),
};
const YOUR_TRAYS = {
  home: trp("a narrow tray where markers wait to enter the board", "Your Home"),
  off: trp("a narrow tray where markers leave the board", "Your Exit"),
};
const MOVABLE = trp("a marker", "can move");

/** @type {(element: Element, name: string, value: string | false | undefined) => void} */
function setOrRemove(element, name, value) {
  if (value === false || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @type {(side: Side, words: Words) => string} */
const markerLabel = (side, words) =>
  words.isYou(side) ? tr("your marker") : tr("{name}’s marker", { name: words.name(side) });

/** @type {(side: Side, place: "home" | "off", position: Position, words: Words) => string} */
function trayLabel(side, place, position, words) {
  const [count, goal, name] = [position[place][side], position.goal, words.name(side)];
  if (place === "home")
    return words.isYou(side)
      ? tr("your Home, {count} waiting", { count })
      : tr("{name}’s Home, {count} waiting", { name, count });
  return words.isYou(side)
    ? tr("your exit, {count} of {goal} off", { count, goal })
    : tr("{name}’s exit, {count} of {goal} off", { name, count, goal });
}

/**
 * The 36 squares and the four trays.
 * @param {HTMLElement} root
 */
export function createBoard(root) {
  /** @type {Side} The side whose Home is at the bottom. */
  let near = "south";
  const grid = find(".mf-board", HTMLElement, root);
  const cells = Array.from({ length: LENGTH * LENGTH }, (_, at) => {
    const tabindex = at === LENGTH * (LENGTH - 1) ? "0" : "-1";
    const die = make("span", { class: "mf-die" });
    return make("div", { class: "mf-square", role: "gridcell", tabindex }, die);
  });

  /** @param {number} at Converts an index in reading order between the screen and the board. */
  const rotated = (at) => (near === "south" ? at : cells.length - 1 - at);

  /** @type {(at: number) => Square} */
  const squareAt = (at) => [Math.floor(at / LENGTH), at % LENGTH];

  /** @type {(square: Square) => HTMLElement} */
  function cell([row, col]) {
    const found = cells[rotated(row * LENGTH + col)];
    if (!found) throw new RangeError(`No square [${row}, ${col}] on this board`);
    return found;
  }

  /** @param {Square} square Counted as the viewer sees it. */
  function nameOf(square) {
    const [row, col] = squareAt(rotated(square[0] * LENGTH + square[1]));
    return tr("Row {row}, column {column}", { row: row + 1, column: col + 1 });
  }

  /** @param {Path} move */
  function routeOf({ origin, target }) {
    const [from = "", to = ""] = [origin, target].map((it) =>
      typeof it === "string" ? "" : nameOf(it),
    );
    if (origin === "home") return tr("From Home to {square}.", { square: to });
    if (target === "off") return tr("From {square} to the exit.", { square: from });
    return tr("From {square} to {target}.", { square: from, target: to });
  }

  /** @type {(side: Side, place: "home" | "off") => HTMLElement} */
  function tray(side, place) {
    const edge = (side === near) === (place === "home") ? "near" : "far";
    return find(`[data-edge="${edge}"] [data-place="${place}"]`, HTMLElement, root);
  }

  /** @type {(place: Place, selection: Selection) => "move" | "capture" | undefined} */
  function offerOn(place, { moves, picked }) {
    const move = moves.find(({ origin, target }) => same(origin, picked) && same(target, place));
    return move && (move.captures ? "capture" : "move");
  }

  /** @type {(element: HTMLElement, at: number, table: Table, words: Words, selection: Selection) => void} */
  function paintCell(element, at, { position, craters }, words, selection) {
    const square = squareAt(rotated(at));
    const face = String(position.board[square[0]]?.[square[1]]);
    const marker = markerOn(position, square);
    const frozen = among(position.frozen, square) && "frozen";
    const ground = among(craters, square) ? "crater" : frozen;
    const offer = offerOn(square, selection);
    const movable = selection.moves.some(({ origin }) => same(origin, square));
    const label = [
      nameOf(square),
      ground !== "crater" && trp("the die on a square", "shows {face}", { face }),
      ground && GROUNDS[ground],
      marker && markerLabel(marker, words),
      movable && MOVABLE,
      offer && OFFERS[offer],
    ];
    setOrRemove(find(".mf-die", HTMLElement, element), "data-face", face);
    setOrRemove(element, "data-marker", marker);
    setOrRemove(element, "data-ground", ground);
    setOrRemove(element, "data-offer", offer);
    setOrRemove(element, "data-movable", movable && "");
    setOrRemove(element, "data-hit", false);
    setOrRemove(element, "aria-selected", same(selection.picked, square) && "true");
    setOrRemove(element, "aria-label", label.filter(Boolean).join(", "));
  }

  /** @type {(side: Side, place: "home" | "off", table: Table, words: Words, selection: Selection) => void} */
  function paintTray(side, place, { position }, words, selection) {
    const element = tray(side, place);
    const [count, isHome, toMove] = [
      position[place][side],
      place === "home",
      side === position.turn,
    ];
    const offer = toMove && offerOn(place, selection);
    const movable = toMove && selection.moves.some(({ origin }) => origin === place);
    const label = [
      trayLabel(side, place, position, words),
      movable && MOVABLE,
      offer && OFFERS[offer],
    ];
    const slots = find(".mf-slots", HTMLElement, element);
    const length = isHome ? MARKERS : position.goal;
    // Slots are kept when they can be: a node that vanishes under a finger loses its tap.
    if (slots.children.length !== length)
      slots.replaceChildren(...Array.from({ length }, () => make("span", { class: "mf-token" })));
    for (const [at, slot] of [...slots.children].entries())
      setOrRemove(slot, "data-marker", at < count && side);
    const [name, titles] = words.isYou(side) ? ["", YOUR_TRAYS] : [words.name(side), TRAYS];
    setText(find("bdi", HTMLElement, element), name);
    element.style.setProperty("--name-length", String(name.length || 1));
    setText(find("bdi + span", HTMLElement, element), titles[place]);
    setOrRemove(element, "data-side", side);
    setOrRemove(element, "data-offer", offer);
    setOrRemove(element, "data-movable", movable && "");
    setOrRemove(element, "aria-pressed", isHome && String(toMove && selection.picked === place));
    setOrRemove(element, "aria-label", label.filter(Boolean).join(", "));
  }

  return {
    root,
    cells,
    cell,
    nameOf,
    routeOf,

    /** @param {Side} side Sits at the bottom. The grid appears only now, when there is a game. */
    orient(side) {
      near = side;
      if (grid.hasChildNodes()) return;
      grid.setAttribute("role", "grid");
      grid.setAttribute("aria-label", tr("Minefield board"));
      for (let at = 0; at < cells.length; at += LENGTH)
        grid.append(make("div", { class: "mf-row", role: "row" }, ...cells.slice(at, at + LENGTH)));
    },

    /** @type {(table: Table, words: Words, selection: Selection) => void} */
    paint(table, words, selection) {
      for (const [at, element] of cells.entries()) paintCell(element, at, table, words, selection);
      for (const side of SIDES) {
        paintTray(side, "home", table, words, selection);
        paintTray(side, "off", table, words, selection);
      }
    },

    /** @type {(side: Side, place: Place, vacant?: boolean) => Element} A marker's spot, or the next free one. */
    markerElement(side, place, vacant = false) {
      if (typeof place !== "string") return cell(place);
      const slots = [...tray(side, place).querySelectorAll(".mf-token")];
      const filled = slots.filter((slot) => slot.hasAttribute("data-marker")).length;
      return slots[vacant ? filled : filled - 1] ?? tray(side, place);
    },

    /** @type {(target: EventTarget | null) => Spot | null} */
    spotOf(target) {
      const element = target instanceof Element && target.closest(".mf-square, .mf-tray");
      if (!(element instanceof HTMLElement && root.contains(element))) return null;
      const at = cells.indexOf(/** @type {HTMLDivElement} */ (element));
      if (at >= 0) return { place: squareAt(rotated(at)) };
      const place = element.dataset.place === "home" ? "home" : "off";
      return { place, side: element === tray(near, place) ? near : other(near) };
    },
  };
}
