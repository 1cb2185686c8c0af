/** @param {Element} element */
const isGone = (element) =>
  !element.isConnected || element.closest("[hidden], button:disabled, dialog:not([open])") !== null;

/** When the control that has the keyboard is hidden, disabled or replaced, the board takes over. */
export function keepFocus() {
  /** @type {Element | null} */
  let holder = null;
  for (const type of ["focusin", "keydown"]) {
    addEventListener(type, () => (holder = document.querySelector(":focus-visible")), true);
  }
  addEventListener("pointerdown", () => (holder = null), true);

  new MutationObserver(() => {
    if (!holder || !isGone(holder)) return;
    const square = document.querySelector('main [role=gridcell][tabindex="0"]');
    if (square instanceof HTMLElement) square.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled", "open"],
  });
}
