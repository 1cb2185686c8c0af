// Puts the charts' dates in the player's zone, and lets any device pick one of their points.
import { find, setText } from "../lib/dom.js";
import { DATE_LOCALE, tr } from "../lib/i18n.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;
const DAY = new Intl.DateTimeFormat(DATE_LOCALE, { day: "numeric", month: "short" });
const YEAR = new Intl.DateTimeFormat(DATE_LOCALE, { year: "numeric" });
const CLOCK = new Intl.DateTimeFormat(DATE_LOCALE, { timeStyle: "short" });
const MOMENT = new Intl.DateTimeFormat(DATE_LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** @param {SVGElement} element */
const timeOf = (element) => Number(element.dataset.at);

/**
 * Each label gets two lines: the day, and then the time or the year.
 * @param {SVGSVGElement} chart
 */
function showDates(chart) {
  const labels = [...chart.querySelectorAll("text")].filter((label) => label.dataset.at);
  const times = labels.map(timeOf);
  const detail = Math.max(...times) - Math.min(...times) < WEEK_MS ? CLOCK : YEAR;
  for (const label of labels) {
    const below = document.createElementNS("http://www.w3.org/2000/svg", "tspan");
    below.setAttribute("x", label.getAttribute("x") ?? "0");
    below.setAttribute("dy", "1.2em");
    below.textContent = detail.format(timeOf(label));
    label.replaceChildren(DAY.format(timeOf(label)), below);
  }
}

/**
 * @param {SVGAElement[]} points
 * @param {MouseEvent} event
 */
function nearest(points, { clientX, clientY }) {
  const distances = points.map((point) => {
    const { x, y, width, height } = point.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {Element} figure */
function setUp(figure) {
  const chart = find(".chart", SVGSVGElement, figure);
  const replay = find(".readout a", HTMLAnchorElement, figure);
  const points = [...chart.querySelectorAll(".point")].filter((it) => it instanceof SVGAElement);
  const values = points.map((point) => point.getAttribute("aria-label") ?? "");
  let chosen = points.length - 1;
  let byTouch = false;

  /** @param {number} index The chosen point is the chart's only stop for the Tab key. */
  function choose(index) {
    const point = points[index];
    if (!point) return;
    chosen = index;
    for (const other of points) {
      other.classList.toggle("chosen", other === point);
      other.setAttribute("tabindex", other === point ? "0" : "-1");
    }
    setText(find(".readout strong", HTMLElement, figure), values[index] ?? "");
    setText(find(".readout span", HTMLElement, figure), MOMENT.format(timeOf(point)));
    replay.href = point.href.baseVal;
  }

  for (const [index, point] of points.entries()) {
    const label = `${values[index]}, ${MOMENT.format(timeOf(point))}`;
    const isBest = point.classList.contains("best");
    point.setAttribute(
      "aria-label",
      isBest ? tr("Personal best: {result}", { result: label }) : label,
    );
  }
  chart.setAttribute("aria-describedby", "chart-keys");
  showDates(chart);
  choose(chosen);

  chart.addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
  });
  chart.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") choose(nearest(points, event));
  });
  // A finger covers several points, so its first tap only shows which one it has picked.
  chart.addEventListener("click", (event) => {
    if (event.detail === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const before = chosen;
    choose(nearest(points, event));
    if (!byTouch || chosen === before) location.assign(replay.href);
  });
  chart.addEventListener("keydown", (event) => {
    const ends = { Home: 0, End: points.length - 1 };
    const index = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, ...ends }[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(index);
    points[chosen]?.focus();
  });
}

for (const figure of document.querySelectorAll(".charted")) setUp(figure);
