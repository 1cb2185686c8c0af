// Shows the review of a game, in words and as a chart.

import { make } from "/static/lib/dom.js";
import { decimal, percent, tr, trp } from "/static/lib/i18n.js";
import { describeSquare } from "/static/lib/words.js";
import { LESSON_TITLES, lessonLink } from "./lesson_link.js";

/** @import { ClickKind, PatternTotal, ReviewedClick } from "./messages.js" */

/** @type {Record<ClickKind, string>} */
const KINDS = {
  safe: trp("the verdict on a click", "Proved safe"),
  forced: trp("the verdict on a click", "Forced guess"),
  needless: trp("the verdict on a click", "Needless guess"),
  blunder: trp("the verdict on a click", "Blunder"),
  flag: trp("the verdict on a click", "Flag or mark"),
  wasted: trp("the verdict on a click", "No effect"),
  unknown: trp("the verdict on a click", "Not judged"),
  first: trp("the verdict on a click", "First click"),
};
/** The kinds that are a verdict. They get a badge on the board, and a row even with no click. */
export const JUDGED = ["safe", "forced", "needless", "blunder"];
const LONGEST_SHOWN = 3;

/** @param {number} ms */
export const seconds = (ms) => tr("{seconds} s", { seconds: decimal(ms / 1000, 2) });

/** @param {number | null} chance Never 0 or 100, which are kept for what is proved. */
function riskOf(chance) {
  const whole = Math.round((chance ?? 0) * 100);
  if (whole < 1) return trp("a risk, as {percent} in a sentence", "under 1%");
  return whole > 99 ? trp("a risk, as {percent} in a sentence", "over 99%") : percent(whole / 100);
}

/** @type {(risk: string, least: string) => string} */
const forcedGuess = (risk, least) =>
  risk === least
    ? tr("Nothing was safe. The risk was {percent}, and no square was noticeably safer.", {
        percent: risk,
      })
    : tr("Nothing was safe. The risk was {percent}; the least was {least}.", {
        percent: risk,
        least,
      });

/** @param {ClickKind} kind */
const badge = (kind) => make("i", { class: "verdict", "data-kind": kind, "aria-hidden": "true" });

/** @param {ReviewedClick} click */
export const headline = ({ kind }) => [badge(kind), KINDS[kind]];

/** @param {ReviewedClick} click */
function whereAndWhen({ button, square, spent_ms }) {
  const values = { square: describeSquare(square), time: seconds(spent_ms) };
  if (button === "left")
    return spent_ms
      ? tr("Click at {square}, after {time}.", values)
      : tr("Click at {square}.", values);
  if (button === "right")
    return spent_ms
      ? tr("Right click at {square}, after {time}.", values)
      : tr("Right click at {square}.", values);
  return spent_ms
    ? tr("Chord at {square}, after {time}.", values)
    : tr("Chord at {square}.", values);
}

/** @param {ReviewedClick} click */
export function detail(click) {
  const { kind, risk, least_risk, safe, fatal } = click;
  const parts = [whereAndWhen(click)];
  if (kind === "forced") parts.push(forcedGuess(riskOf(risk), riskOf(least_risk)));
  if (kind === "needless") parts.push(tr("The risk was {percent}.", { percent: riskOf(risk) }));
  if (kind === "unknown") parts.push(tr("The position was past the solver's limit."));
  if (kind === "blunder") parts.push(tr("It opened a proved mine."));
  else if (fatal) parts.push(tr("It hit a mine."));
  if (safe)
    parts.push(tr("The ringed square, {square}, was safe.", { square: describeSquare(safe) }));
  return parts.join(" ");
}

/**
 * A row for each kind of click, with its count and time. Its button goes to the next of the kind.
 * @param {ReviewedClick[]} clicks
 * @param {(among: ReviewedClick[]) => void} visitNext
 */
export function tallyRows(clicks, visitNext) {
  return /** @type {ClickKind[]} */ (Object.keys(KINDS)).flatMap((kind) => {
    const among = clicks.filter((click) => click.kind === kind);
    if (kind === "first" || (among.length === 0 && !JUDGED.includes(kind))) return [];
    const attributes = { type: "button", title: tr("Go to the next one") };
    const button = make("button", attributes, badge(kind), KINDS[kind]);
    button.disabled = among.length === 0;
    button.addEventListener("click", () => visitNext(among));
    const spent = among.reduce((sum, click) => sum + click.spent_ms, 0);
    const cells = [String(among.length), seconds(spent)].map((text) => make("td", {}, text));
    return make("tr", {}, make("th", { scope: "row" }, button), ...cells);
  });
}

/** @param {PatternTotal[]} totals Each becomes a row that links to its lesson. */
export function patternRows(totals) {
  return totals.map(({ pattern, clicks, errors, spent_ms }) => {
    const name = make("th", { scope: "row" }, lessonLink(pattern, LESSON_TITLES[pattern]));
    const cells = [String(clicks), String(errors), seconds(spent_ms)];
    return make("tr", {}, name, ...cells.map((text) => make("td", {}, text)));
  });
}

/** @type {(clicks: ReviewedClick[], go: (step: number) => void) => HTMLElement[]} */
export function longestWaits(clicks, go) {
  const waits = clicks.filter(({ spent_ms }) => spent_ms > 0);
  waits.sort((one, other) => other.spent_ms - one.spent_ms);
  return waits.slice(0, LONGEST_SHOWN).map(({ step, kind, spent_ms, square }) => {
    const words = trp("a wait before a click", "{time} before {square}", {
      time: seconds(spent_ms),
      square: describeSquare(square),
    });
    const button = make("button", { type: "button" }, badge(kind), words);
    button.addEventListener("click", () => go(step));
    return make("li", {}, button);
  });
}

/**
 * The game's time from left to right. Each click is a bar, as wide and as tall as the wait for it.
 * @param {HTMLElement} root
 * @param {ReviewedClick[]} clicks
 * @param {(step: number) => void} go
 * @returns {(step: number) => void} Moves the chart's cursor.
 */
export function drawTime(root, clicks, go) {
  const whole = clicks.at(-1)?.clock_ms || 1;
  const longest = clicks.reduce((most, { spent_ms }) => Math.max(most, spent_ms), 1);
  const cursor = make("b");
  const bars = clicks.map(({ kind, clock_ms, spent_ms }) => {
    const bar = make("span", { "data-kind": kind });
    bar.style.left = `${(100 * (clock_ms - spent_ms)) / whole}%`;
    bar.style.width = `${(100 * spent_ms) / whole}%`;
    bar.style.height = `${8 + (62 * spent_ms) / longest}%`;
    if (["forced", "needless", "blunder"].includes(kind)) bar.append(badge(kind));
    return bar;
  });
  root.replaceChildren(...bars, cursor);

  /** @param {PointerEvent} event */
  function scrub(event) {
    if (event.buttons !== 1) return;
    const { left, width } = root.getBoundingClientRect();
    const ms = (whole * (event.clientX - left)) / width;
    go((clicks.find(({ clock_ms }) => clock_ms >= ms) ?? clicks.at(-1))?.step ?? 0);
  }
  root.addEventListener("pointerdown", scrub);
  root.addEventListener("pointermove", scrub);

  return (step) => {
    const latest = clicks.findLast((click) => click.step <= step);
    cursor.style.left = `${(100 * (latest?.clock_ms ?? 0)) / whole}%`;
  };
}
