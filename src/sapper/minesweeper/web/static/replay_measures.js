import { get, Refusal } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { roomApi } from "/static/replay/replay_data.js";
import { createMeasureTable } from "./rail/measure_table.js";

/** @import { RunningMeasures, Statistics } from "./messages.js" */

/**
 * Shows the measures as they stood after a step. At the start they are those of the whole game.
 * @param {HTMLElement} root
 * @param {Statistics | null} final
 * @returns {(step: number) => void}
 */
export function followMeasures(root, final) {
  if (!final) return () => {};
  const table = createMeasureTable(root);
  const heading = find("#measures-heading", HTMLElement, root);
  /** @type {RunningMeasures} */
  let running = { names: [], steps: [] };
  let shownStep = 0;

  /** @param {number} step */
  const show = (step) => {
    shownStep = step;
    const { names, steps } = running;
    const values = step > 0 && step < steps.length - 1 ? steps[step] : undefined;
    const soFar = values?.map((value, index) => [names[index], value]) ?? [];
    table.show({ ...final, ...Object.fromEntries(soFar) }, {});
    setText(heading, values ? tr("So far") : tr("The whole game"));
  };

  get(`${roomApi}/review/measures`).then(
    (answer) => {
      running = answer;
      show(shownStep);
    },
    (error) => {
      // The whole game's measures stay on show, under their own heading.
      if (!(error instanceof Refusal)) throw error;
    },
  );
  return show;
}
