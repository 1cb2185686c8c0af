// What every page has: the menu with its switches, and dialogs.
import { find } from "../lib/dom.js";
import { keepFocus } from "../lib/focus.js";
import { showLocalTimes } from "../lib/local_time.js";
import { guardDoublePresses, isSecondPress } from "../lib/presses.js";
import { siteSettings } from "../lib/settings.js";
import { leaveAfterSignOut } from "../lib/sign_out.js";
import { contentsOf } from "../lib/transfer.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const darkSwitch = find("#dark-switch", HTMLButtonElement);
const soundSwitch = find("#sound-switch", HTMLButtonElement);

function isDark() {
  const { scheme } = siteSettings.values;
  return scheme === "auto" ? systemIsDark.matches : scheme === "dark";
}

function showSwitches() {
  document.documentElement.dataset.scheme = isDark() ? "dark" : "light";
  // The status bar of a phone, and the title bar of an installed app.
  const paper = getComputedStyle(document.documentElement).getPropertyValue("--paper");
  find("meta[name=theme-color]", HTMLMetaElement).content = paper.trim();
  darkSwitch.setAttribute("aria-pressed", String(isDark()));
  soundSwitch.setAttribute("aria-pressed", String(siteSettings.values.sound));
}

leaveAfterSignOut();
keepFocus();
showLocalTimes();
guardDoublePresses();
siteSettings.watch(showSwitches);
systemIsDark.addEventListener("change", showSwitches);

darkSwitch.addEventListener("click", () => {
  const wanted = isDark() ? "light" : "dark";
  // Switching back to what the system shows means following the system again.
  siteSettings.change({ scheme: systemIsDark.matches === (wanted === "dark") ? "auto" : wanted });
});

soundSwitch.addEventListener("click", () => {
  siteSettings.change({ sound: !siteSettings.values.sound });
});

const menuSwitch = find("#menu-switch", HTMLButtonElement);

/** @param {boolean} open */
function showMenu(open) {
  menuSwitch.setAttribute("aria-expanded", String(open));
}

menuSwitch.addEventListener("click", () =>
  showMenu(menuSwitch.getAttribute("aria-expanded") === "false"),
);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (document.activeElement?.closest("#site-menu")) menuSwitch.focus();
  showMenu(false);
});
for (const type of ["pointerdown", "focusin"])
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Element && !target.closest(".site-bar")) showMenu(false);
  });

// The server sets the cookie, because Safari drops one that a script has set after a week.
for (const button of document.querySelectorAll("#languages button"))
  button.addEventListener("click", async () => {
    await fetch(`/translations/${button.getAttribute("lang")}`, { method: "POST" });
    location.reload();
  });

// In a game that is still on, its own name in the bar does nothing. Only the server knows if it is.
const ownGame = document.querySelector(".playing [data-game][aria-current]");
if (ownGame instanceof HTMLAnchorElement)
  ownGame.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const room = location.pathname.split("/")[2];
    if (!room) return;
    const answer = await fetch(`${ownGame.href}=${room}`, { method: "HEAD" }).catch(() => null);
    if (answer && new URL(answer.url).pathname !== location.pathname) location.assign(ownGame.href);
  });

// The server gives the player's name to a seat that is left without one.
const ownName = document.querySelector("#player-name[data-named]")?.textContent;
if (ownName)
  for (const field of document.querySelectorAll("input[data-own-name]"))
    field.setAttribute("placeholder", ownName);

// A button with data-opens="id" opens that dialog, and one with data-closes closes its own.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.closest("[data-closes]")?.closest("dialog")?.close();
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) find(`#${opens}`, HTMLDialogElement).showModal();
});

// A press on the backdrop lands on the dialog itself, but so does one on its scroll bar.
document.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement) || isSecondPress()) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});

// What is dropped or pasted leads to its own page, unless this page or a text field takes it.
let draggedFromHere = false;
for (const type of ["dragstart", "dragend"])
  addEventListener(type, () => {
    draggedFromHere = type === "dragstart";
  });

/** @param {Event} event */
const isInField = ({ target }) => target instanceof Element && target.matches(":read-write");
/** @param {DragEvent} event */
const isForField = (event) => isInField(event) && !event.dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => isForField(event) || event.preventDefault());
addEventListener("drop", async (event) => {
  if (event.defaultPrevented || isForField(event)) return;
  event.preventDefault();
  const contents = contentsOf(event.dataTransfer);
  if (!draggedFromHere) (await import("../lib/pass_on.js")).open(contents, false);
});
addEventListener("paste", async (event) => {
  const contents = contentsOf(event.clipboardData);
  if (event.defaultPrevented || isInField(event) || !(contents.files.length || contents.text))
    return;
  (await import("../lib/pass_on.js")).open(contents, true);
});
