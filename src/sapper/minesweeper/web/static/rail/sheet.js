import { find } from "/static/lib/dom.js";

/**
 * Opens and closes the rail on a small screen, where it is a sheet. It is not modal, so a tap
 * beside it closes it and still reaches whatever it was aimed at.
 * @param {HTMLElement} rail
 */
export function createSheet(rail) {
  const handle = find("#rail-handle", HTMLButtonElement, rail);
  const body = find("#rail-body", HTMLElement, rail);

  /** @param {boolean} open */
  function setOpen(open) {
    if (open === rail.hasAttribute("data-open")) return;
    rail.toggleAttribute("data-open", open);
    handle.setAttribute("aria-expanded", String(open));
    if (open) body.scrollTop = 0;
  }

  handle.addEventListener("click", () => setOpen(!rail.hasAttribute("data-open")));
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && !target.closest("#rail, dialog")) setOpen(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    if (body.contains(document.activeElement)) handle.focus();
    setOpen(false);
  });

  return { open: () => setOpen(true), close: () => setOpen(false) };
}
