import { find, setText } from "./dom.js";

const OFFLINE_AFTER_MS = 600;

/** @type {number | undefined} */
let offlineTimer;

/**
 * @param {boolean} offline A short break passes without a word.
 * @param {string} [reason] Why the server makes this page wait, if it said.
 */
export function showOffline(offline, reason) {
  const banner = find("#offline", HTMLElement);
  if (offline) {
    banner.dataset.usual ??= banner.textContent ?? "";
    setText(banner, reason ?? banner.dataset.usual);
    offlineTimer ??= setTimeout(() => banner.removeAttribute("hidden"), OFFLINE_AFTER_MS);
    return;
  }
  clearTimeout(offlineTimer);
  offlineTimer = undefined;
  banner.hidden = true;
}
