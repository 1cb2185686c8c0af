// The page that makes a race: for people, against computer rivals, or against a ghost.
import { post } from "/static/lib/api.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { createSettings } from "/static/lib/settings.js";
import { refusalOf } from "./client.js";
import { ownName, START_AT_ONCE } from "./racer/arrival.js";

/** @import { RaceLink } from "./messages.js" */

const RIVALS = ["casual", "steady", "quick"];

const form = find("form", HTMLFormElement);
const button = find("button", HTMLButtonElement, form);
const error = find(".form-error", HTMLElement, form);
const { ghost } = form.dataset;
const choices = createSettings("race", { size: "intermediate", rounds: 3, sudden_death: false });
/** It stays true after a success, because the page can still be tapped while the next one loads. */
let making = false;

const isAlone = () => new FormData(form).get("against") !== "people";

function showFields() {
  const against = isAlone() ? "computers" : "people";
  for (const part of form.querySelectorAll("[data-against]"))
    part.toggleAttribute("hidden", part.getAttribute("data-against") !== against);
  setText(button, isAlone() ? tr("Start the race") : tr("Make the race"));
}

function newRace() {
  const name = ownName.values.player;
  if (ghost) return { name, ghost };
  if (isAlone()) return { name, ...choices.values, rivals: RIVALS };
  const data = new FormData(form);
  return {
    name,
    ...choices.values,
    listed: data.has("listed"),
    host_races: data.has("host_races"),
  };
}

async function makeRace() {
  const hash = isAlone() ? START_AT_ONCE : "";
  /** @type {RaceLink} */
  const { address } = await post("/api/races", newRace());
  location.assign(address + hash);
}

/** @param {boolean} value */
function setMaking(value) {
  making = value;
  button.setAttribute("aria-disabled", String(value));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (making) return;
  setMaking(true);
  const refusal = await refusalOf(makeRace());
  error.textContent = refusal;
  error.hidden = !refusal;
  if (refusal) setMaking(false);
});
form.addEventListener("change", showFields);
// Back can return to this page as it was left, or with only its fields restored.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) setMaking(false);
  showFields();
});
choices.bind(form);
ownName.bind(form);
showFields();
