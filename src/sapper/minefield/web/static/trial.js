import { find } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { sayRefusal } from "/static/review/commentary.js";
import { isTrying } from "/static/review/review.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { same } from "./places.js";

/** @import { Path, Place, Side } from "./messages.js" */
/** @import { Spot } from "./places.js" */

/**
 * Lets a player try moves on the position that the review shows. No marker leaves its square.
 * @param {import("./scene.js").Scene} scene
 * @param {(move: Path | null) => void} onTry Gets a legal move, or null for ending the turn.
 */
export function createTrial(scene, onTry) {
  /** @type {Place | null} */
  let picked = null;

  const moves = () => (isTrying() && scene.shown?.moves) || [];

  /** @param {Place | null} place */
  function select(place) {
    picked = place;
    scene.showSelection({ moves: moves(), picked });
  }

  /** @type {(spot: Spot) => Side | null} Picks up a marker that can move, if one is there. */
  function pick({ place, side }) {
    const turn = scene.shown?.position.turn;
    if (!turn || (side ?? turn) !== turn) return null;
    if (!moves().some(({ origin }) => same(origin, place))) return null;
    select(place);
    return turn;
  }

  /** @param {Path | null} move */
  function attempt(move) {
    if (!isTrying()) return;
    onTry(move);
    select(null); // After the verdict, since a right answer leaves no marker glowing.
  }

  /** @param {Spot} spot */
  function choose(spot) {
    if (!isTrying() || pick(spot)) return;
    const move = moves().find((it) => same(it.origin, picked) && same(it.target, spot.place));
    if (move) attempt(move);
    else if (picked) sayRefusal(tr("That marker cannot go there. Choose a marked square."));
    else sayRefusal(tr("Pick a glowing marker first, then where it should go."));
  }

  const [unpick, endTurn] = [() => select(null), () => attempt(null)];
  const player = { pick, choose, unpick, endTurn };
  listenToPointer(scene.board, player);
  listenToKeys(scene.board, player, () => {}, isTrying);
  find("#end-turn", HTMLElement).addEventListener("click", endTurn);
  return { unpick };
}
