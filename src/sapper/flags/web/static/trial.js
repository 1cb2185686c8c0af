import { watchKeys, watchShortcuts } from "/static/board/keys.js";
import { watchPointer } from "/static/board/pointer.js";
import { find } from "/static/lib/dom.js";
import { sayRefusal } from "/static/review/commentary.js";
import { isTrying } from "/static/review/review.js";

/** @import { Move, Square } from "./messages.js" */

const CHOOSING = ["left", "tap", "hold"];

/**
 * Lets a player try moves on the position that the review shows. No square is opened.
 * @param {import("./scene.js").Scene} scene
 * @param {(move: Move) => void} onTry
 */
export function createTrial(scene, onTry) {
  const { board } = scene;
  const bombButton = find("#try-bomb", HTMLElement);
  let bomb = false;

  /** Why the mover may not drop the bomb here, if they may not. */
  const whyNoBomb = () => scene.game?.view.no_bomb[scene.game.view.mover];

  /** @param {boolean} inHand */
  function holdBomb(inHand) {
    bomb = inHand;
    bombButton.setAttribute("aria-pressed", String(bomb));
    bombButton.setAttribute("aria-disabled", String(Boolean(whyNoBomb())));
    scene.preview(null);
  }

  function toggleBomb() {
    if (!isTrying()) return;
    const refusal = whyNoBomb();
    if (refusal) sayRefusal(refusal);
    else holdBomb(!bomb);
  }

  /** @param {Square} square */
  function choose([row, col]) {
    scene.preview(null);
    if (isTrying()) onTry({ row, col, bomb });
  }

  watchPointer(board, scene.scroller, {
    act: ({ gesture, square }) => CHOOSING.includes(gesture) && choose(square),
    press() {},
  });
  for (const type of ["mouseover", "mouseleave", "focusin"])
    board.element.addEventListener(type, ({ target }) =>
      scene.preview(bomb && isTrying() ? board.squareOf(target) : null),
    );
  watchKeys(board, { " ": choose, Enter: choose, d: choose }, isTrying);
  watchShortcuts({ b: toggleBomb });
  bombButton.addEventListener("click", toggleBomb);
  return { reset: () => holdBomb(false) };
}
