// The daily page: starting a board, copying a result, and the time until the next boards.
import { post, Refusal } from "/static/lib/api.js";
import { copy } from "/static/lib/dialogs.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

const MINUTE_MS = 60_000;
const endsAt = Date.now() + Number(find("main", HTMLElement).dataset.leftMs);
const timeLeft = document.querySelector("#time-left");
let isStarting = false;

/** @param {HTMLButtonElement} button */
async function start(button) {
  if (isStarting) return; // A second board's clock would run with nobody looking at it.
  isStarting = true;
  button.setAttribute("aria-disabled", "true");
  try {
    const { level, day } = button.dataset;
    location.assign((await post("/api/minesweeper/daily", { level, day })).address);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = find("#refusal", HTMLElement);
    refusal.textContent = error.message;
    refusal.hidden = false;
    refusal.scrollIntoView({ block: "nearest" });
    button.removeAttribute("aria-disabled");
    isStarting = false;
  }
}

async function copyResult() {
  const isCopied = await copy(find("#result", HTMLTextAreaElement));
  const sentence = isCopied ? tr("Copied.") : tr("The text is selected. Copy it from there.");
  setText(find("#copied", HTMLElement), sentence);
}

/** @param {Element} label */
function countDown(label) {
  const minutes = Math.ceil((endsAt - Date.now()) / MINUTE_MS);
  if (minutes > 0) {
    const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
    setText(label, tr("New boards in {hours} h {minutes} min", left));
    setTimeout(countDown, 1000, label);
  } else if (!isStarting) location.reload();
}

for (const button of document.querySelectorAll("button"))
  if (button.dataset.level) button.addEventListener("click", () => start(button));
document.querySelector("#copy")?.addEventListener("click", copyResult);
if (timeLeft) countDown(timeLeft);

// Back may bring up the page as it was before the game.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
