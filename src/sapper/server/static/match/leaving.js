// Asks before a player leaves a timed game, which goes on without them.
import { onSubmit } from "../lib/dialogs.js";

const EXITS = 'a[href], main [data-opens="new-game"], main [data-opens="friend"]';
/** How long the browser may take to begin a navigation that was just confirmed. */
const NAVIGATION_MS = 1000;

/** @type {(link: HTMLAnchorElement, click: MouseEvent) => boolean} */
function keepsPage(link, { ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey || shiftKey) return true;
  if (link.matches(".site-bar [aria-current]")) return true; // The name of the game being played.
  const isFragment = link.getAttribute("href")?.startsWith("#") ?? false;
  return isFragment || link.target === "_blank" || link.hasAttribute("download");
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => boolean} couldLose Whether leaving now could cost the game.
 */
export function guardLeaving(dialog, couldLose) {
  /** @type {HTMLElement | null} The link or button that the dialog asks about. */
  let pendingExit = null;
  let confirmed = false;
  let mayUnloadUntil = 0;

  /** @param {MouseEvent} click */
  function intercept(click) {
    const exit = click.target instanceof Element ? click.target.closest(EXITS) : null;
    if (!(exit instanceof HTMLElement) || !couldLose()) return;
    if (exit instanceof HTMLAnchorElement && keepsPage(exit, click)) return;
    if (confirmed) {
      mayUnloadUntil = performance.now() + NAVIGATION_MS;
      return;
    }
    click.preventDefault();
    click.stopPropagation();
    pendingExit = exit;
    dialog.showModal();
  }

  document.addEventListener("click", intercept, true);

  onSubmit(dialog, async () => {
    dialog.close();
    confirmed = true;
    pendingExit?.click();
    confirmed = false;
    return null;
  });

  // Back, a reload and closing the tab can be stopped only by the browser's own question.
  addEventListener("beforeunload", (event) => {
    if (document.body.hidden) return; // A sign-out has already taken the page away.
    if (!couldLose() || performance.now() < mayUnloadUntil) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 ignores preventDefault here.
  });
}
