// The page of a turn-based game for two. A whole page's script can be:
//
//   const controller = createController("nim");
//   button.addEventListener("click", () => controller.move({ kind: "take", count: 1 }));
//   controller.start({ draw: ({ view }) => paint(view), prompt: () => "take a stone." });
//
// Its template calls `status`, `end_buttons`, `resign_button`, `panel` and `dialogs` from
// match.html, and `new_game` from setup.html. The controller sets `data-phase` on <main>.

import { announce } from "../lib/announce.js";
import { find, setText } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { createRoomClient } from "../lib/room_client.js";
import { createNames } from "../lib/words.js";
import { offerReplay } from "../replay/link.js";
import { mountMatch } from "./match.js";
import { createSetup } from "./setup.js";

/** @import { SeatRequest } from "../lib/bodies.js" */
/** @import { Snapshot } from "../lib/event_queue.js" */
/** @typedef {{ mover: number, winner: number | null, turn: number }} Progress Two seats, and the number that a move quotes. */

/**
 * What a game gives to `start`. Only `draw` and `prompt` are required.
 * @template View, Event
 * @typedef {object} Game
 * @property {(snapshot: Snapshot<View>) => void} draw Shows the whole game.
 * @property {(view: View) => string} prompt What to do next: a whole sentence, to follow "Your turn: ".
 * @property {(event: Event) => Promise<void> | void} [animate] By default `draw` is called.
 * @property {(view: View) => Progress} [progress] By default the view itself has these keys.
 * @property {(view: View, winner: number) => string} [result] By default "Ada won."
 * @property {Record<string, string | number>} [choices] The defaults of its New game fields.
 * @property {(form: FormData, seats: SeatRequest[]) => object} [options] A new game's options.
 * @property {() => void} [onRefresh] The phase or the view may have changed.
 * @property {() => void} [onIdle] The last queued event has been shown.
 * @property {() => void} [onLeave] The page is moving to another game.
 * @property {(view: View) => string} [notReady] The status while play cannot begin yet, or "".
 * @property {(view: View) => string} [notYourTurn] Replaces "Wait for your turn."
 * @property {(note: string) => string} [spectatorNote] Replaces "You are watching. {note}"
 * @property {boolean} [narrates] Whether `animate` writes the status itself.
 */

/**
 * @template View, Event
 * @typedef {ReturnType<typeof createController<View, Event>>} Controller
 */

/**
 * Sends moves, shows the status and refusals, and runs New game, Play again and the match.
 * @template View
 * @template Event Its `table` holds the keys of the view that it changed.
 * @param {string} name The game's name in the catalogue.
 */
export function createController(name) {
  const page = find("main", HTMLElement);
  const status = find("#status", HTMLElement, page);
  const note = find("#note", HTMLElement, page);
  const againButton = find("#again", HTMLButtonElement, page);
  const loadingStatus = status.textContent ?? "";
  /** @type {Game<View, Event>} */
  let game;
  /** @type {Snapshot<View> | null} As far as it has been animated. Null while a game loads. */
  let shown = null;
  let [animating, sending] = [false, false];

  const client = createRoomClient(name, { draw, animate, onIdle });
  const match = mountMatch(client, { startGame, leave, showRefusal });

  /** @param {View} view */
  const progress = (view) => game.progress?.(view) ?? /** @type {Progress} */ (view);
  const isReady = () => shown !== null && !game.notReady?.(shown.view);
  const isBusy = () => !isReady() || animating || sending;
  const isOver = () => !!shown && (progress(shown.view).winner !== null || match.isCancelled());
  const isMyTurn = () =>
    isReady() &&
    !isOver() &&
    !match.hasOpenSeat() &&
    !!shown?.yours.includes(progress(shown.view).mover);

  /** @type {(sentence: string, spoken?: string) => void} Only screen readers get `spoken`. */
  function showStatus(sentence, spoken = "") {
    if (spoken || sentence !== status.textContent) announce(`${sentence} ${spoken}`.trim());
    setText(status, sentence);
  }

  /** @type {(sentence: string, isRefusal?: boolean) => void} The note is below the status. */
  function showNote(sentence, isRefusal = false) {
    const watching = shown?.yours.length === 0 && !match.isBetweenFriends();
    const forSpectator = game.spectatorNote?.(sentence) ?? `${tr("You are watching.")} ${sentence}`;
    const text = watching ? forSpectator : sentence;
    if (isRefusal || text !== note.textContent) announce(text);
    setText(note, text);
    note.toggleAttribute("data-refusal", isRefusal);
  }

  /** @param {string | null} reason */
  function showRefusal(reason) {
    if (reason) showNote(reason, true);
  }

  function currentStatus() {
    if (!shown) return loadingStatus;
    const { view } = shown;
    const { mover, winner } = progress(view);
    const names = createNames(shown);
    const fromMatch = winner !== null || match.isCancelled() || match.hasOpenSeat();
    const override = (fromMatch && match.status()) || game.notReady?.(view);
    if (override) return override;
    if (winner !== null) return game.result?.(view, winner) ?? names.won(winner);
    if (!isMyTurn()) return `${names.turnOf(mover)}…`;
    const instruction = game.prompt(view);
    return names.isYou(mover)
      ? tr("Your turn: {instruction}", { instruction })
      : tr("{name}’s turn: {instruction}", { name: names.name(mover), instruction });
  }

  function refresh() {
    const over = !animating && isOver();
    page.dataset.phase = over ? "over" : isMyTurn() && !isBusy() ? "choosing" : "waiting";
    againButton.hidden = !over || !shown?.yours.length || match.isBetweenFriends();
    offerReplay(over);
    game.onRefresh?.();
    if (!shown || !(sending || (animating && game.narrates))) showStatus(currentStatus());
  }

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    [shown, animating] = [{ ...snapshot }, false];
    showNote("");
    game.draw(snapshot);
    refresh();
  }

  /** @param {Event} event */
  async function animate(event) {
    const current = shown;
    animating = true;
    refresh();
    await game.animate?.(event);
    if (!current || current !== shown) return;
    current.view = { ...current.view, .../** @type {{ table: object }} */ (event).table };
    if (!game.animate) game.draw(current);
  }

  function onIdle() {
    animating = false;
    game.onIdle?.();
    refresh();
  }

  /** Takes no more input until the next game is drawn. */
  function leave() {
    shown = null;
    game.onLeave?.();
    showNote("");
    refresh();
  }

  /** @type {import("./match.js").StartGame} */
  function startGame(form, seats, terms) {
    leave();
    return client.start(game.options?.(form, seats) ?? {}, seats, terms, form.has("listed"));
  }

  /** Whether the player may move now. If the game is over or it is not their turn, says so. */
  function checkTurn() {
    if (!shown?.yours.length || !isReady() || match.hasOpenSeat()) return false;
    if (isOver()) showRefusal(tr("This game is over."));
    else if (!isMyTurn()) showRefusal(game.notYourTurn?.(shown.view) ?? tr("Wait for your turn."));
    return isMyTurn() && !isBusy();
  }

  return {
    client,
    refresh,
    checkTurn,
    showStatus,
    showNote,
    isMyTurn,
    /** Whether a game is loading, an event is being animated, or a move awaits its answer. */
    isBusy,
    isBetweenFriends: match.isBetweenFriends,

    /** @param {object} command Sent if `checkTurn` allows it. A refusal is shown in the note. */
    async move(command) {
      if (!shown || !checkTurn()) return;
      const { turn } = progress(shown.view);
      if (note.hasAttribute("data-refusal")) showNote("");
      sending = true;
      refresh();
      showRefusal(await client.send(command, turn));
      sending = false;
      refresh();
    },

    /** @param {Game<View, Event>} parts Call this once, before the page's script awaits anything. */
    start(parts) {
      game = parts;
      client.watch(refresh); // A cancelled game ends without an event.
      againButton.addEventListener("click", () => {
        leave();
        client.again().then(showRefusal);
      });
      const setup = createSetup(name, game.choices ?? {}, startGame);
      match.openFirstGame(() => setup.playComputer().then(showRefusal));
    },
  };
}
