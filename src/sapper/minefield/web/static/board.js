import { find, make, setText } from "/static/lib/dom.js";
import { among, markerOn, other, SIDES, same } from "./shapes.js";

/** @import { Move, Place, Side, Spot, Square, Table } from "./shapes.js" */
/** @import { Words } from "./words.js" */
/** @typedef {{ moves: Move[], picked: Place | null }} Choice What the mover is offered. */
/** @typedef {ReturnType<typeof createBoard>} Board */

export const LENGTH = 6;
const MARKERS = 4;
const GROUNDS = { frozen: "frozen", crater: "blown up" };
const OFFERS = { move: "open move", capture: "capture" };

/** @type {(element: Element, name: string, value: string | false | undefined) => void} */
function mark(element, name, value) {
  if (value === false || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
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

  /** @param {number} at Counted in reading order, on the screen or on the board: it works both ways. */
  const turned = (at) => (near === "south" ? at : cells.length - 1 - at);

  /** @type {(at: number) => Square} */
  const squareAt = (at) => [Math.floor(at / LENGTH), at % LENGTH];

  /** @type {(square: Square) => HTMLElement} */
  function cell([row, col]) {
    const found = cells[turned(row * LENGTH + col)];
    if (!found) throw new RangeError(`No square [${row}, ${col}] on this board`);
    return found;
  }

  /** @param {Place} place A square is counted as the viewer sees it. */
  function nameOf(place) {
    if (typeof place === "string") return place === "home" ? "Home" : "the exit";
    const [row, col] = squareAt(turned(place[0] * LENGTH + place[1]));
    return `Row ${row + 1}, column ${col + 1}`;
  }

  /** @type {(side: Side, place: "home" | "off") => HTMLElement} */
  function tray(side, place) {
    const edge = (side === near) === (place === "home") ? "near" : "far";
    return find(`[data-edge="${edge}"] [data-place="${place}"]`, HTMLElement, root);
  }

  /** @type {(place: Place, choice: Choice) => "move" | "capture" | undefined} */
  function offerOn(place, { moves, picked }) {
    const move = moves.find(({ origin, target }) => same(origin, picked) && same(target, place));
    return move && (move.captures ? "capture" : "move");
  }

  /** @type {(element: HTMLElement, at: number, table: Table, words: Words, choice: Choice) => void} */
  function paintCell(element, at, { position, craters }, words, choice) {
    const square = squareAt(turned(at));
    const face = String(position.board[square[0]]?.[square[1]]);
    const marker = markerOn(position, square);
    const frozen = among(position.frozen, square) && "frozen";
    const ground = among(craters, square) ? "crater" : frozen;
    const offer = offerOn(square, choice);
    const movable = choice.moves.some(({ origin }) => same(origin, square));
    const label = [
      nameOf(square),
      ground !== "crater" && `shows ${face}`,
      ground && GROUNDS[ground],
      marker && `${words.whose(marker)} marker`,
      movable && "can move",
      offer && OFFERS[offer],
    ];
    mark(find(".mf-die", HTMLElement, element), "data-face", face);
    mark(element, "data-marker", marker);
    mark(element, "data-ground", ground);
    mark(element, "data-offer", offer);
    mark(element, "data-movable", movable && "");
    mark(element, "data-doomed", false);
    mark(element, "aria-selected", same(choice.picked, square) && "true");
    mark(element, "aria-label", label.filter(Boolean).join(", "));
  }

  /** @type {(side: Side, place: "home" | "off", table: Table, words: Words, choice: Choice) => void} */
  function paintTray(side, place, { position }, words, choice) {
    const element = tray(side, place);
    const [count, isHome, toMove] = [
      position[place][side],
      place === "home",
      side === position.turn,
    ];
    const offer = toMove && offerOn(place, choice);
    const movable = toMove && choice.moves.some(({ origin }) => origin === place);
    const exit = offer ? "Exit here" : `${count} of ${position.goal} off`;
    const state = isHome ? `Home, ${count} waiting` : `exit, ${count} of ${position.goal} off`;
    const label = [`${words.whose(side)} ${state}`, movable && "can move", offer && OFFERS[offer]];
    const slots = find(".mf-slots", HTMLElement, element);
    const length = isHome ? MARKERS : position.goal;
    // Slots are kept when they can be: a node that vanishes under a finger loses its tap.
    if (slots.children.length !== length)
      slots.replaceChildren(...Array.from({ length }, () => make("span", { class: "mf-token" })));
    for (const [at, slot] of [...slots.children].entries())
      mark(slot, "data-marker", at < count && side);
    setText(find("bdi", HTMLElement, element), words.name(side));
    setText(find("bdi + span", HTMLElement, element), isHome ? "Home" : exit);
    mark(element, "data-side", side);
    mark(element, "data-offer", offer);
    mark(element, "data-movable", movable && "");
    mark(element, "aria-pressed", isHome && String(toMove && choice.picked === place));
    mark(element, "aria-label", label.filter(Boolean).join(", "));
  }

  return {
    root,
    cells,
    cell,
    nameOf,

    /** @param {Side} side Sits at the bottom. The grid appears only now, when there is a game. */
    face(side) {
      near = side;
      if (grid.hasChildNodes()) return;
      grid.setAttribute("role", "grid");
      grid.setAttribute("aria-label", "Minefield board");
      for (let at = 0; at < cells.length; at += LENGTH)
        grid.append(make("div", { class: "mf-row", role: "row" }, ...cells.slice(at, at + LENGTH)));
    },

    /** @type {(table: Table, words: Words, choice: Choice) => void} */
    paint(table, words, choice) {
      for (const [at, element] of cells.entries()) paintCell(element, at, table, words, choice);
      for (const side of SIDES) {
        paintTray(side, "home", table, words, choice);
        paintTray(side, "off", table, words, choice);
      }
    },

    /** @type {(side: Side, place: Place, vacant?: boolean) => Element} A marker's spot, or the next free one. */
    perch(side, place, vacant = false) {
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
      if (at >= 0) return { place: squareAt(turned(at)) };
      const place = element.dataset.place === "home" ? "home" : "off";
      return { place, side: element === tray(near, place) ? near : other(near) };
    },
  };
}
