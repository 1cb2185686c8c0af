import { find, setText } from "/static/lib/dom.js";
import { percent, tr } from "/static/lib/i18n.js";
import { spellSize } from "./view.js";

/** @import { Size } from "./messages.js" */
/** @import { Scene } from "./scene.js" */

/**
 * The level buttons, and the dialog with every level and the custom size.
 * @param {Scene} scene
 * @param {(size: Size) => void} start
 */
export function watchSizes(scene, start) {
  const dialog = find("#sizes", HTMLDialogElement);
  const opener = find("[data-opens=sizes]", HTMLButtonElement);
  const levels = [...document.querySelectorAll("button")].filter((it) => it.dataset.size);
  const custom = watchCustom(find("#custom", HTMLFormElement), choose);
  let shown = "";

  /** @param {Size} size */
  function choose(size) {
    dialog.close();
    start(size);
  }

  for (const level of levels) {
    const [width = 0, height = 0, mines = 0] = (level.dataset.size ?? "").split(/[x/]/).map(Number);
    level.addEventListener("click", () => choose({ width, height, mines }));
  }
  opener.addEventListener("click", () => scene.game && custom.fill(scene.game));

  scene.watch(() => {
    if (!scene.game || spellSize(scene.game) === shown) return;
    shown = spellSize(scene.game);
    for (const level of levels) {
      level.setAttribute("aria-pressed", String(level.dataset.size === shown));
    }
    const current = levels.filter((level) => level.dataset.size === shown);
    const title = current[0]?.dataset.title ?? shown.replace("x", "×");
    setText(find("#level", HTMLElement), title);
    opener.toggleAttribute(
      "data-current",
      current.every((level) => dialog.contains(level)),
    );
  });
}

/**
 * A size is checked here, before the running game is given up for it.
 * @param {HTMLFormElement} form
 * @param {(size: Size) => void} choose
 */
function watchCustom(form, choose) {
  /** @param {string} name */
  const field = (name) => find(`[name=${name}]`, HTMLInputElement, form);
  const [width, height, mines] = [field("width"), field("height"), field("mines")];
  const message = find("#size-message", HTMLElement, form);
  const [least, most] = [Number(form.dataset.minSide), Number(form.dataset.maxSide)];

  /** @returns {[HTMLInputElement, string] | null} The first field that is wrong, and why. */
  function findError() {
    const range = { least, most };
    if (!within(width, least, most))
      return [width, tr("The width must be a whole number from {least} to {most}.", range)];
    if (!within(height, least, most))
      return [height, tr("The height must be a whole number from {least} to {most}.", range)];
    const size = read();
    const maxMines = size.width * size.height - 1;
    if (within(mines, 0, maxMines)) return null;
    const error = tr(
      "A {width}×{height} board takes from 0 to {most} mines: one square must be safe.",
      { ...size, most: maxMines },
    );
    return [mines, error];
  }

  function read() {
    return { width: Number(width.value), height: Number(height.value), mines: Number(mines.value) };
  }

  function check() {
    const [wrong, error] = findError() ?? [];
    for (const input of [width, height, mines]) {
      input.setAttribute("aria-invalid", String(input === wrong));
    }
    message.classList.toggle("form-error", wrong !== undefined);
    setText(message, error ?? density(read()));
    return wrong;
  }

  form.addEventListener("input", check);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wrong = check();
    if (wrong) wrong.focus();
    else choose(read());
  });

  return {
    /** @param {Size} size */
    fill(size) {
      width.value = String(size.width);
      height.value = String(size.height);
      mines.value = String(size.mines);
      check();
    },
  };
}

/**
 * @param {HTMLInputElement} input
 * @param {number} least
 * @param {number} most
 */
function within({ value }, least, most) {
  return /^\s*\d+\s*$/.test(value) && Number(value) >= least && Number(value) <= most;
}

/** @param {Size} size */
function density({ width, height, mines }) {
  const share = percent(mines / (width * height), 1);
  return tr("Density: {percent} of the squares are mines.", { percent: share });
}
