import { find } from "/static/lib/dom.js";

/** Focuses the mine count. An upright phone pins its row under the board until the focus leaves. */
export function askForMines() {
  const [row, field] = [find("#sizes", HTMLElement), find("#mines", HTMLElement)];
  // The row's place keeps its height, so that no button moves under the tap that ends this.
  const place = row.parentElement;
  place?.style.setProperty("min-height", `${place.offsetHeight}px`);
  row.toggleAttribute("data-asking", true);
  field.focus();
  const watching = new AbortController();
  /** @param {FocusEvent} event */
  function release({ relatedTarget }) {
    if (relatedTarget instanceof Node && row.contains(relatedTarget)) return;
    row.removeAttribute("data-asking");
    watching.abort();
  }
  row.addEventListener("focusout", release, { signal: watching.signal });
}
