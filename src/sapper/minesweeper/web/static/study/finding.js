import { find, setText } from "/static/lib/dom.js";

const [SPINNER_MS, VERY_SLOW_MS] = [300, 2500];

/** The box beside the board that says what the solver makes of it. */
export function createFinding() {
  const headline = find("#headline", HTMLElement);
  const detail = find("#detail", HTMLElement);
  const progress = find("progress", HTMLElement);
  /** @type {number[]} */
  let timers = [];

  /** @type {(lead: string, more: string, fault?: boolean) => void} */
  function write(lead, more, fault = false) {
    setText(headline, lead);
    setText(detail, more);
    headline.classList.toggle("form-error", fault);
  }

  return {
    /** @type {typeof write} */
    tell(lead, more, fault) {
      for (const timer of timers) clearTimeout(timer);
      timers = [];
      progress.hidden = true;
      write(lead, more, fault);
    },

    /** Shows progress until the next `tell`, unless that comes too soon for anyone to have waited. */
    wait() {
      if (timers.length > 0) return;
      const spin = () => {
        progress.hidden = false;
        write("Working it out…", "");
      };
      const explain = () => write("Still working…", "This position takes a while to work out.");
      timers = [setTimeout(spin, SPINNER_MS), setTimeout(explain, VERY_SLOW_MS)];
    },
  };
}

/**
 * A chance that nothing has proved, so never 0% or 100%.
 * @param {number} chance
 */
export function odds(chance) {
  if (chance < 0.001) return "under 0.1%";
  return chance > 0.999 ? "over 99.9%" : `${Number((chance * 100).toFixed(1))}%`;
}
