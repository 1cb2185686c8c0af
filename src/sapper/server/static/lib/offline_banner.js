// The banner that says when the server is out of reach, and what that means for the game.

import { find, make } from "./dom.js";
import { LANGUAGE, tr } from "./i18n.js";

const OFFLINE_AFTER_MS = 600;
const REFUSED_MS = 8000;
const WORDS = {
  reconnecting: tr("Reconnecting…"),
  saved: tr("Your game is saved."),
  unsent: tr("Your latest moves are not saved yet. Keep this page open."),
  refused: tr("Some moves that you made before this page loaded could no longer be played."),
  limit: tr("Too many games are open, or too much was sent. Wait a moment."),
  blocked: tr(
    "Sapper answers, but the game’s live connection does not open. iCloud Private Relay, a VPN or a proxy may be blocking it.",
  ),
  /** @param {string} host */
  tryHost: (host) => tr("Try {host}, where you start as a new guest.", { host }),
};

/** @typedef {{ reason?: string, link?: URL, isRequest?: boolean }} Outage */

/** @type {Map<object, Outage>} By the socket or request that is waiting. */
const outages = new Map();
/** @type {Set<object>} */
const withUnsentMoves = new Set();
/** @type {number | undefined} */
let offlineTimer;
/** @type {number | undefined} */
let refusedTimer;

/**
 * Shows the banner, unless the outage ends within OFFLINE_AFTER_MS.
 * @param {object} source The socket or request that is waiting.
 * @param {Outage} [outage] Its `reason` is why the server makes this page wait, if it said.
 */
export function showOffline(source, outage = {}) {
  // The reason with which a socket is closed is always English, to fit in 123 bytes.
  const isForeign = outage.reason && !outage.isRequest && LANGUAGE !== "en";
  outages.set(source, isForeign ? { reason: WORDS.limit } : outage);
  draw();
}

/** @param {object} source */
export function showOnline(source) {
  if (outages.delete(source)) draw();
}

/**
 * Says that requests get through and WebSockets do not.
 * @param {object} source
 * @param {string | null} localName The server's `.local` name, if that may work.
 */
export function showBlocked(source, localName) {
  const link = localName ? addressAt(localName) : undefined;
  outages.set(source, { reason: WORDS.blocked, link });
  draw();
}

/** @param {string} host */
function addressAt(host) {
  // The cookie is not sent to another host, so a game that this page began could only be watched from there.
  const game = `/${location.pathname.split("/")[1]}`;
  const link = new URL(document.body.dataset.room ? location.pathname : game, location.href);
  link.hostname = host;
  return link;
}

/** @type {(source: object, holds: boolean) => void} Whether it holds moves that are unconfirmed. */
export function noteUnsent(source, holds) {
  if (holds) withUnsentMoves.add(source);
  else withUnsentMoves.delete(source);
  if (outages.size) draw();
}

/** Says for a while that the server refused moves which were resent after a reload. */
export function showRefusedMoves() {
  clearTimeout(refusedTimer);
  refusedTimer = setTimeout(() => {
    refusedTimer = undefined;
    draw();
  }, REFUSED_MS);
  draw();
}

function draw() {
  const banner = find("#offline", HTMLElement);
  if (outages.size) {
    const all = [...outages.values()];
    const { reason, link } = all.find((outage) => outage.reason) ?? {};
    const sentences = [reason ?? WORDS.reconnecting];
    if (withUnsentMoves.size) sentences.push(WORDS.unsent);
    else if (!reason && !all.some((outage) => outage.isRequest)) sentences.push(WORDS.saved);
    fill(banner, sentences.join(" "), link);
    offlineTimer ??= setTimeout(() => banner.removeAttribute("hidden"), OFFLINE_AFTER_MS);
    return;
  }
  clearTimeout(offlineTimer);
  offlineTimer = undefined;
  banner.hidden = refusedTimer === undefined;
  if (!banner.hidden) fill(banner, WORDS.refused);
}

/** @type {(banner: HTMLElement, text: string, link?: URL) => void} */
function fill(banner, text, link) {
  const offer = link ? WORDS.tryHost(link.host) : "";
  // A screen reader repeats whatever an alert is given.
  if (banner.textContent === `${text} ${offer}`.trim()) return;
  banner.textContent = text;
  if (!link) return;
  banner.append(" ", make("a", { href: link.href }, offer));
}
