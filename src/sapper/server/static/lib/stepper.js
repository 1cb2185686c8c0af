import { find, setText } from "./dom.js";
import { trp } from "./i18n.js";

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/**
 * Buttons, a slider and keys that move through the steps of any game.
 * @param {HTMLElement} root Made by the `stepper` macro.
 * @param {number} count
 * @param {(step: number) => void} show
 * @param {() => boolean} [keysAreTaken] Whether a board has its own use for the keys just now.
 */
export function createStepper(root, count, show, keysAreTaken = () => false) {
  const slider = find("input", HTMLInputElement, root);
  const counter = find(".stepper-count", HTMLElement, root);
  const buttons = [...root.querySelectorAll("button")];
  const last = count - 1;
  let at = 0;

  /** @param {number} step */
  const clamp = (step) => Math.max(0, Math.min(last, step));

  /** @param {string} [direction] */
  const stepTo = (direction = "") =>
    clamp({ first: 0, previous: at - 1, next: at + 1, last }[direction] ?? at);

  /** @param {number} step Moves the controls alone, for a step that is shown some other direction. */
  function mark(step) {
    at = clamp(step);
    const words = trp("which step is shown", "{step} of {steps}", { step: at + 1, steps: count });
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", words);
    setText(counter, words);
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const button of buttons)
      button.setAttribute("aria-disabled", String(stepTo(button.dataset.go) === at));
  }

  /** @param {number} step */
  function go(step) {
    mark(step);
    show(at);
  }

  slider.max = String(last);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of buttons)
    button.addEventListener("click", () => go(stepTo(button.dataset.go)));

  addEventListener("keydown", (event) => {
    const direction = KEYS[event.key];
    if (!direction || keysAreTaken() || event.ctrlKey || event.metaKey || event.altKey) return;
    // Fields, the slider among them, have their own use for these keys.
    if (
      event.target instanceof Element &&
      event.target.closest("input:not([type=checkbox]), textarea, select, dialog")
    )
      return;
    event.preventDefault();
    go(stepTo(direction));
  });

  return { go, mark };
}
