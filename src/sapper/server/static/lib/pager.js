import { make } from "./dom.js";
import { trp } from "./i18n.js";

/** A closing quote or bracket may follow a full stop. Chinese puts no space after its own. */
const SENTENCE_END = /\.\p{P}? |。 ?/gu;

/**
 * Shows a text that may be too long for its room a few sentences at a time, so that it needs neither
 * small print nor scrolling. A button after the text turns the page.
 * @param {HTMLElement} element
 * @param {() => boolean} fits Whether there is room for what the element now holds.
 */
export function createPager(element, fits) {
  const button = make("button", { type: "button", class: "turn-page" });
  let text = "";
  /** @type {string[]} */
  let sentences = [];
  /** The index of the first sentence on the next page. */
  let next = 0;

  /** @param {number} start */
  function showFrom(start) {
    const page = new Text(sentences.slice(start).join("").trimEnd());
    element.replaceChildren(page);
    next = 0;
    if (start === 0 && (sentences.length < 2 || fits())) return;
    element.append(" ", button);
    button.textContent = trp("a button: back to the start of a long text", "Back");
    for (let end = sentences.length - 1; end > start && !fits(); end--) {
      page.data = sentences.slice(start, end).join("").trimEnd();
      button.textContent = trp("a button: read on", "More");
      next = end;
    }
  }

  button.addEventListener("click", () => {
    showFrom(next);
    button.focus();
  });
  addEventListener("resize", () => sentences.length > 1 && showFrom(0));

  /** @param {string} words */
  return (words) => {
    if (words === text) return;
    text = words;
    sentences = words.replace(SENTENCE_END, "$&\n").trimEnd().split("\n");
    showFrom(0);
  };
}
