/** @param {Element} element */
const isGone = (element) =>
  !element.isConnected || element.closest("[hidden], button:disabled, dialog:not([open])") !== null;

/** Moves the focus to the board when the focused control is hidden, disabled or replaced. */
export function keepFocus() {
  /** @type {Element | null} */
  let focused = null;
  for (const type of ["focusin", "keydown"]) {
    addEventListener(type, () => (focused = document.querySelector(":focus-visible")), true);
  }
  addEventListener("pointerdown", () => (focused = null), true);

  new MutationObserver(() => {
    if (!focused || !isGone(focused)) return;
    const square = document.querySelector('main [role=gridcell][tabindex="0"]');
    if (square instanceof HTMLElement) square.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled", "open"],
  });
}
