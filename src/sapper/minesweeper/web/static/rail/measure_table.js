import { find, setText } from "/static/lib/dom.js";
import { decimal, percent } from "/static/lib/i18n.js";
import { settings } from "../settings.js";
import { seconds } from "./words.js";

/** @import { Statistics } from "../messages.js" */

const FOR_A_NEWCOMER = ["time_ms", "bbbv", "bbbv_per_second", "efficiency"];

/** @type {Record<string, (value: number) => string>} */
const FORMATS = {
  count: (value) => String(Math.round(value)),
  decimal: (value) => decimal(value, 2),
  percent,
  milliseconds: (value) => seconds(value, 2),
};

/** @type {(value: unknown, format: string) => string} */
const written = (value, format) => (typeof value === "number" && FORMATS[format]?.(value)) || "–";

/** @param {string} name */
function isChosen(name) {
  const { measures } = settings.values;
  return measures === "all" || (measures ? measures.split(" ") : FOR_A_NEWCOMER).includes(name);
}

/**
 * The measures that the player has chosen, each beside its average and explained on request.
 * @param {HTMLElement} rail
 */
export function createMeasureTable(rail) {
  const table = find("#measure-table", HTMLTableElement, rail);
  const rows = [...table.tBodies];

  for (const row of rows) {
    const title = find("button", HTMLButtonElement, row);
    const explanation = find(".explanation", HTMLElement, row);
    title.addEventListener("click", () => {
      const isOpen = !explanation.toggleAttribute("hidden");
      title.setAttribute("aria-expanded", String(isOpen));
      if (isOpen) explanation.scrollIntoView({ block: "nearest" });
    });
  }
  settings.watch(() => {
    for (const row of rows) row.hidden = !isChosen(row.dataset.measure ?? "");
  });
  watchChoice(find("#measure-choice", HTMLDialogElement));

  return {
    /**
     * @param {Statistics | null} statistics
     * @param {Record<string, number | null>} averages Those of the player's wins.
     */
    show(statistics, averages) {
      const won = statistics !== null && statistics.solved_bbbv === statistics.bbbv;
      table.toggleAttribute("data-averaged", Object.keys(averages).length > 0);
      for (const row of rows) {
        const { measure = "", format = "", better } = row.dataset;
        const value = statistics?.[/** @type {keyof Statistics} */ (measure)];
        const average = averages[measure];
        const [valueText, averageText] = [written(value, format), written(average, format)];
        const comparable = won && typeof value === "number" && typeof average === "number";
        const differs = comparable && valueText !== averageText;
        const cell = find(".value", HTMLElement, row);
        cell.toggleAttribute(
          "data-better",
          differs && better === (value > average ? "higher" : "lower"),
        );
        const partly = measure === "bbbv" && statistics && !won;
        setText(cell, partly ? `${statistics.solved_bbbv}/${valueText}` : valueText);
        setText(find(".average", HTMLElement, row), averageText);
      }
    },
  };
}

/** @param {HTMLDialogElement} dialog Has a switch for each measure. */
function watchChoice(dialog) {
  const switches = [...dialog.querySelectorAll("input")];
  settings.watch(() => {
    for (const it of switches) it.checked = isChosen(it.value);
  });
  dialog.addEventListener("change", () => {
    const names = switches.filter((it) => it.checked).map((it) => it.value);
    // An empty string would bring back the newcomer's few.
    const measures = names.length === switches.length ? "all" : names.join(" ") || "none";
    settings.change({ measures });
  });
  for (const button of dialog.querySelectorAll("button")) {
    const measures = button.dataset.preset;
    if (measures !== undefined)
      button.addEventListener("click", () => settings.change({ measures }));
  }
}
