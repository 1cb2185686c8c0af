import { find, make, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { seconds } from "./words.js";

/** @import { Sitting } from "../summary_messages.js" */

const MAX_BARS = 30;
const MEAN_OF = 5;

/**
 * @param {HTMLElement} section
 * @param {Sitting | null} sitting Null hides the section.
 */
export function showSitting(section, sitting) {
  section.hidden = !sitting;
  if (!sitting) return;
  const { games, wins, best_ms, recent_mean_ms, win_times_ms } = sitting;
  const figures = {
    games: String(games),
    wins: String(wins),
    best: best_ms === null ? "–" : seconds(best_ms, 2),
    mean: recent_mean_ms === null || wins < 2 ? "–" : seconds(recent_mean_ms, 2),
    "mean-title": tr("Mean of {wins}", { wins: wins > 1 && wins < MEAN_OF ? wins : MEAN_OF }),
  };
  for (const [name, text] of Object.entries(figures))
    setText(find(`#sitting-${name}`, HTMLElement, section), text);
  drawChart(find("figure", HTMLElement, section), win_times_ms.slice(-MAX_BARS), best_ms);
}

/**
 * One bar for each win, as tall as its time.
 * @param {HTMLElement} figure
 * @param {number[]} times
 * @param {number | null} best
 */
function drawChart(figure, times, best) {
  figure.hidden = times.length < 2;
  const slowest = Math.max(1, ...times);
  const bars = times.map((time) => {
    const bar = make("span", { title: seconds(time, 2) });
    bar.style.height = `${(100 * time) / slowest}%`;
    bar.toggleAttribute("data-best", time === best);
    return bar;
  });
  const chart = find(".sitting-bars", HTMLElement, figure);
  chart.replaceChildren(...bars);
  chart.setAttribute("aria-label", times.map((time) => seconds(time, 2)).join(", "));
  setText(find(".sitting-scale", HTMLElement, figure), seconds(slowest, 1));
}
