import { find } from "./dom.js";

const OFFLINE_AFTER_MS = 600;

/** @type {number | undefined} */
let offlineTimer;

/** @param {boolean} offline A short break passes without a word. */
export function showOffline(offline) {
  const banner = find("#offline", HTMLElement);
  if (offline) {
    offlineTimer ??= setTimeout(() => banner.removeAttribute("hidden"), OFFLINE_AFTER_MS);
    return;
  }
  clearTimeout(offlineTimer);
  offlineTimer = undefined;
  banner.hidden = true;
}
