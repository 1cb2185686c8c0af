import { find, make, setText } from "../lib/dom.js";
import { trp } from "../lib/i18n.js";
import { noticeOf } from "./notice.js";
import { formatClock } from "./words.js";

/** @import { MatchState } from "../lib/room_client.js" */
/** @import { Words } from "./words.js" */

const SHORT_OF_TIME_MS = 20_000;
const PRESENCE = {
  "not joined": trp("under a player's name", "not joined"),
  connected: trp("under a player's name", "connected"),
  away: trp("under a player's name", "away"),
};

/** @type {(clock: import("../lib/messages.js").ClockView, seat: number, now: number) => number} */
function timeLeft({ left_ms, running, since_ms }, seat, now) {
  const spent = seat === running ? Math.max(0, now - since_ms) : 0;
  return Math.max(0, (left_ms[seat] ?? 0) - spent);
}

/** @type {(card: HTMLElement, seat: number, matchState: MatchState, words: Words, now: number) => void} */
function paintPlayer(card, seat, { match }, words, now) {
  const presence =
    match.open_seat === seat ? "not joined" : match.present[seat] ? "connected" : "away";
  card.dataset.seat = String(seat);
  card.dataset.presence = presence;
  card.setAttribute("aria-current", String(match.turn === seat));
  setText(find("bdi", HTMLElement, card), words.name(seat));
  setText(find("small", HTMLElement, card), PRESENCE[presence]);
  const clock = find(".match-clock", HTMLElement, card);
  clock.hidden = !match.clock;
  if (!match.clock) return;
  const left = timeLeft(match.clock, seat, now);
  setText(clock, formatClock(left));
  clock.toggleAttribute("data-short", left < SHORT_OF_TIME_MS);
}

/**
 * The name gets an element of its own, so that a long one can be cut short. So does the countdown,
 * so that a screen reader does not read the notice out every second.
 * @type {(notice: HTMLElement, text: string, rival: string, countdown: string) => void}
 */
function paintNotice(notice, text, rival, countdown) {
  if (notice.dataset.shows !== text + rival) {
    notice.dataset.shows = text + rival;
    const timer = make("span", { id: "match-countdown", role: "timer", "aria-live": "off" });
    const parts = new Map([
      ["{rival}", make("bdi", {}, rival)],
      ["{countdown}", timer],
    ]);
    notice.replaceChildren(...text.split(/(\{\w+\})/).map((it) => parts.get(it) ?? it));
  }
  if (countdown) setText(find("#match-countdown", HTMLElement, notice), countdown);
}

/**
 * Draws the two players, their clocks and score, and the notice below them. The viewer comes first.
 * @type {(panel: HTMLElement, matchState: MatchState, words: Words, now: number) => void}
 */
export function paintPanel(panel, matchState, words, now) {
  const first = matchState.yours[0] ?? 0;
  const order = [first, 1 - first];
  for (const [at, seat] of order.entries())
    paintPlayer(find(`[data-player="${at}"]`, HTMLElement, panel), seat, matchState, words, now);
  const { score } = matchState.match;
  setText(find("#match-score", HTMLElement, panel), order.map((seat) => score[seat]).join("–"));

  const { text, countdown = "", actions = [] } = noticeOf(matchState, now);
  paintNotice(find("#match-notice", HTMLElement, panel), text, words.name(1 - first), countdown);
  for (const button of panel.querySelectorAll("[data-action]"))
    button.toggleAttribute("hidden", !actions.includes(button.getAttribute("data-action") ?? ""));
}
