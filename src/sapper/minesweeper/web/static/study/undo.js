import { find } from "/static/lib/dom.js";
import { draft } from "./draft.js";

const MAX_STEPS = 500;

/** Undo and redo for every change of the draft, by button and by key. */
export function watchUndo() {
  const undo = find("#undo", HTMLButtonElement);
  const redo = find("#redo", HTMLButtonElement);
  let steps = [{ ...draft.values }];
  let at = 0;
  let typingMines = false;

  /** @param {number} by */
  function move(by) {
    const step = steps[at + by];
    if (!step) return;
    at += by;
    typingMines = false;
    draft.change(step);
  }

  draft.watch(() => {
    const [before, now] = [steps[at], JSON.stringify(draft.values)];
    if (now !== JSON.stringify(before)) {
      // The digits of one count are one step.
      const onlyMines = now === JSON.stringify({ ...before, mines: draft.values.mines });
      const kept = steps.slice(0, onlyMines && typingMines ? at : at + 1);
      steps = [...kept.slice(-MAX_STEPS), { ...draft.values }];
      at = steps.length - 1;
      typingMines = onlyMines;
    }
    undo.disabled = at === 0;
    redo.disabled = at === steps.length - 1;
  });
  undo.addEventListener("click", () => move(-1));
  redo.addEventListener("click", () => move(1));

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    move(key === "y" || event.shiftKey ? 1 : -1);
  }
  addEventListener("keydown", onKey, true);
}
