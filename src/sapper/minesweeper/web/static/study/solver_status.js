import { find, setText } from "/static/lib/dom.js";
import { percent, tr } from "/static/lib/i18n.js";
import { showLesson } from "../lesson_link.js";

/** @import { Lesson } from "../messages.js" */

const [SPINNER_MS, VERY_SLOW_MS] = [300, 2500];

/** The box beside the board that shows the solver's result, or its progress. */
export function createSolverStatus() {
  const headline = find("#headline", HTMLElement);
  const detail = find("#detail", HTMLElement);
  const lessonSlot = find("#lesson", HTMLElement);
  const progress = find("progress", HTMLElement);
  /** @type {number[]} */
  let timers = [];

  /** @type {(lead: string, more: string, isError?: boolean) => void} */
  function write(lead, more, isError = false) {
    setText(headline, lead);
    setText(detail, more);
    showLesson(lessonSlot, null);
    headline.classList.toggle("form-error", isError);
  }

  return {
    /** @type {typeof write} */
    show(lead, more, isError) {
      for (const timer of timers) clearTimeout(timer);
      timers = [];
      progress.hidden = true;
      write(lead, more, isError);
    },

    /** @param {Lesson | null | undefined} lesson Linked after the words, until they change. */
    offerLesson: (lesson) => showLesson(lessonSlot, lesson),

    /** Shows progress until the next `show`, unless that comes too soon for anyone to have waited. */
    wait() {
      if (timers.length > 0) return;
      const showProgress = () => {
        progress.hidden = false;
        write(tr("Working it out…"), "");
      };
      const sayStillWorking = () =>
        write(tr("Still working…"), tr("This position takes a while to work out."));
      timers = [setTimeout(showProgress, SPINNER_MS), setTimeout(sayStillWorking, VERY_SLOW_MS)];
    },
  };
}

/**
 * A chance that nothing has proved, so never 0% or 100%.
 * @param {number} chance
 */
export function describeChance(chance) {
  if (chance < 0.001) return tr("under {chance}", { chance: percent(0.001, 1) });
  if (chance > 0.999) return tr("over {chance}", { chance: percent(0.999, 1) });
  return percent(chance, Math.round(chance * 1000) % 10 === 0 ? 0 : 1);
}
