import { post, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { createPager } from "/static/lib/pager.js";
import { isSecondPress } from "/static/lib/presses.js";
import { play } from "/static/lib/sound.js";
import { offerReplay } from "/static/replay/link.js";
import { status, TOOLS } from "./words.js";

/** @import { Square } from "/static/board/board.js" */
/** @import { Command, Hint, Mark, Shown, View } from "./messages.js" */
/** @typedef {Mark["mark"]} Marking */
/** @typedef {ReturnType<typeof createPlayer>} Player */

/** From this many characters, a short phone gives the words one more line. */
const LONG_WORDS = 130;

/**
 * The page's state: the view that the server confirmed, the marks still unconfirmed, and the hint.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {() => { room: string, send: (command: Command) => Promise<string | null> }} client
 */
export function createPlayer(page, scene, client) {
  /** @type {View | null} */
  let view = null;
  let seated = false;
  /** @type {Set<{ squares: Square[], mark: Marking }>} */
  const pending = new Set();
  /** @type {Hint | null} */
  let hint = null;
  let notice = "";
  /** Rises with each change, so that a hint about an earlier position is dropped. */
  let version = 0;
  /** @type {Promise<unknown>} */
  let lastSent = Promise.resolve();

  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, page);
  const room = find(".pz-words", HTMLElement, page);
  const showWords = createPager(
    part("status"),
    () => part("status").offsetHeight <= room.clientHeight + 1,
  );
  const canWrite = () => seated && Boolean(view?.rows) && !view?.solved;

  function marks() {
    const rows = (view?.marks ?? []).map((row) => [...row]);
    for (const { squares, mark } of pending)
      for (const [row, col] of squares) rows[row]?.splice(col, 1, mark);
    return rows.map((row) => row.join(""));
  }

  function refresh() {
    if (!view) return;
    const shown = { ...view, marks: marks() };
    scene.draw(shown, hint);
    scene.board.element.setAttribute("aria-readonly", String(!canWrite()));
    page.toggleAttribute("data-hinting", hint !== null);
    const watching = seated || view.solved ? "" : tr("You are watching someone else’s puzzle.");
    const words = notice || hint?.words || watching || status(view);
    part("status").toggleAttribute("data-long", words.length > LONG_WORDS);
    showWords(words);
    setText(part("piece"), TOOLS[view.puzzle]);
    const offer = hint?.wrong.length
      ? trp("the wrong mark of a hint", "Erase it")
      : trp("the marks of a hint", "Write it in");
    setText(find("span", HTMLElement, part("hint")), hint ? offer : tr("Hint"));
    for (const rules of page.querySelectorAll(".pz-rules"))
      rules.toggleAttribute("hidden", rules.getAttribute("data-for") !== view.puzzle);
    const clear = /[*x]/.test(shown.marks.join(""));
    const usable = { undo: view.can_undo, redo: view.can_redo, clear, hint: true };
    for (const [id, can] of Object.entries(usable))
      part(id).setAttribute("aria-disabled", String(!(can && canWrite())));
    part("solving").hidden = view.solved;
    part("solved").hidden = !view.solved;
    offerReplay(view.solved);
  }

  function forgetHint() {
    version++;
    hint = null;
    notice = "";
  }

  /** @param {string | null} reason */
  function showError(reason) {
    if (reason && !view?.solved) notice = reason;
    if (view) refresh();
    else if (reason) showWords(reason);
  }

  /** @param {Command} command */
  function send(command) {
    forgetHint();
    const sent = client().send(command);
    lastSent = sent;
    refresh();
    return sent;
  }

  /** @type {(squares: Square[], mark: Marking, joined?: boolean) => Promise<void>} */
  async function write(squares, mark, joined = false) {
    if (!canWrite() || squares.length === 0) return;
    const change = { squares, mark };
    pending.add(change);
    const refusal = await send({ kind: "mark", ...change, joined });
    if (pending.delete(change)) showError(refusal);
  }

  async function askHint() {
    const asked = ++version;
    notice = tr("Looking for a step…");
    refresh();
    await lastSent;
    try {
      /** @type {Hint} */
      const answer = await post(`/api/games/${client().room}/advice/hint`);
      if (asked !== version) return;
      [hint, notice] = [answer, ""];
      refresh();
      const [first] = [...answer.wrong, ...answer.place, ...answer.rule_out];
      if (first) scene.viewport.panTo(first);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked === version) showError(error.message);
    }
  }

  return {
    write,
    showError,

    get view() {
      return view;
    },

    /** @type {(square: Square) => string | null} Null where nothing can be written. */
    markAt: ([row, col]) =>
      canWrite() && view?.rows?.[row]?.[col] === "." ? (marks()[row]?.[col] ?? null) : null,

    /** @param {"undo" | "redo" | "clear"} kind */
    command(kind) {
      if (canWrite()) send({ kind }).then(showError);
    },

    /** Asks for a hint, or writes in the one on show. A double press only asks. */
    hint() {
      if (!canWrite() || isSecondPress()) return;
      if (!hint) return void askHint();
      const { wrong, place, rule_out } = hint;
      write(wrong, ".");
      write(place, "*");
      write(rule_out, "x", place.length > 0);
    },

    dismiss() {
      forgetHint();
      refresh();
    },

    /** Stops taking input until the next snapshot. */
    leave() {
      seated = false;
      pending.clear();
      forgetHint();
    },

    /** @param {import("/static/lib/event_queue.js").Snapshot<View>} snapshot */
    draw(snapshot) {
      view = snapshot.view;
      seated = snapshot.yours.length > 0;
      forgetHint();
      refresh();
    },

    /** @param {Shown} event */
    animate({ kind, table: next }) {
      view = next;
      // A pending hint was requested after this move, so only a displayed one is stale.
      hint = null;
      refresh();
      if (kind !== "solved") return;
      play("win");
      if (document.activeElement === document.body || part("solving").matches(":focus-within"))
        part("next").focus();
    },
  };
}
