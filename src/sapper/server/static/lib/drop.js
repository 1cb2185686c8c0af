/**
 * Lets files be dropped anywhere in the window.
 * @param {HTMLElement} page It has `data-dropping` while something is held over the window.
 * @param {(dropped: DataTransfer | null) => void} take
 */
export function watchDrops(page, take) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    page.toggleAttribute("data-dropping", true);
  });
  addEventListener("dragleave", () => page.removeAttribute("data-dropping"));
  /** @param {DragEvent} event */
  function onDrop(event) {
    event.preventDefault();
    event.stopPropagation();
    page.removeAttribute("data-dropping");
    take(event.dataTransfer);
  }
  // While capturing, so that the drop never reaches the listener of the shell.
  addEventListener("drop", onDrop, { capture: true });
}
