import { describeChance } from "/static/board/chance_words.js";
import { watchShortcuts } from "/static/board/keys.js";
import { announce } from "/static/lib/announce.js";
import { post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { showChances } from "./chances.js";

/** @import { Chances, Hint } from "./messages.js" */

/**
 * The coach during play: the hint, the chances and the link to the review.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {import("./player.js").FlagsController} controller
 */
export function createCoach(page, scene, { client, checkTurn, isMyTurn, showNote }) {
  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, page);
  const [hintButton, chancesButton, advice] = [part("hint"), part("chances"), part("advice")];
  const reviewLink = find("#review", HTMLAnchorElement, page);
  let chancesOn = false;
  /** @type {{ position: string, asked: Set<string>, hint?: Hint, chances?: Chances }} */
  let known = { position: "", asked: new Set() };

  /** The coach helps only a person who is playing the computer. */
  const isOffered = () =>
    !!scene.game?.yours.length &&
    scene.game.seats.some((seat) => seat.computer) &&
    page.dataset.phase !== "over";

  /** @param {"hint" | "chances"} kind Asked once for each position. A late answer is dropped. */
  async function ask(kind) {
    const [asking, turn] = [known, scene.game?.view.turn];
    if (asking.asked.has(kind)) return;
    asking.asked.add(kind);
    try {
      const answer = await post(`/api/games/${client.room}/advice/${kind}`);
      if (answer.turn === turn) asking[kind] = answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      asking.asked.delete(kind);
      if (asking !== known) return;
      if (kind === "chances") chancesOn = false;
      showNote(error.message, true);
    }
    refresh();
  }

  function sentence() {
    if (known.asked.has("hint")) return known.hint?.words ?? tr("The coach is thinking…");
    if (!chancesOn || !known.chances) return "";
    const { winning } = known.chances;
    const { value } = describeChance(scene.game?.yours[0] ? 1 - winning : winning);
    return tr("Chances of a mine, in %. Your chance to win: {percent}%.", { percent: value });
  }

  /** Catches up with the page's phase and position. */
  function refresh() {
    const coaching = isOffered() && isMyTurn();
    const position = coaching ? `${client.room} ${scene.game?.view.turn}` : "";
    if (position !== known.position) known = { position, asked: new Set() };
    if (coaching && chancesOn && page.dataset.phase === "choosing") ask("chances");

    hintButton.hidden = chancesButton.hidden = !isOffered();
    hintButton.setAttribute("aria-disabled", String(!coaching));
    chancesButton.setAttribute("aria-pressed", String(chancesOn));
    reviewLink.hidden = page.dataset.phase !== "over" || scene.game?.view.winner === null;
    reviewLink.href = `/flags/${client.room}/review`;

    scene.placeMark(part("hinted"), known.hint?.corners);
    part("hinted").toggleAttribute("data-bomb", !!known.hint?.move.bomb);
    showChances(scene.board, (chancesOn && known.chances?.chances) || null);
    page.toggleAttribute("data-hinted", known.asked.has("hint"));
    if (sentence() && sentence() !== advice.textContent) announce(sentence());
    setText(advice, sentence());
  }

  /** A refusal would keep the advice out of sight. */
  function clearRefusal() {
    if (part("note").hasAttribute("data-refusal")) showNote("");
  }

  async function hint() {
    if (!isOffered() || !checkTurn()) return;
    clearRefusal();
    if (known.hint) return announce(known.hint.words);
    const answered = ask("hint");
    refresh();
    await answered;
    part("hinted").scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function toggleChances() {
    if (!isOffered()) return;
    clearRefusal();
    chancesOn = !chancesOn;
    refresh();
  }

  hintButton.addEventListener("click", hint);
  chancesButton.addEventListener("click", toggleChances);
  watchShortcuts({ h: hint, "?": hint, o: toggleChances });
  return { refresh };
}
