// The library: a short address for its filters, dates in the player's zone, and deleting a game.
import { announce } from "../lib/announce.js";
import { post, Refusal } from "../lib/api.js";
import { onSubmit } from "../lib/dialogs.js";
import { find } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { midnightOffset } from "../lib/local_time.js";

/** @type {Record<string, string>} */
const DEFAULTS = { sort: "date", order: "desc" };

/**
 * The zone's offsets at the start of the first day and at the end of the last.
 * @param {FormData | URLSearchParams} query
 */
function offsets(query) {
  return ["from", "to"].flatMap((name, daysLater) => {
    const minutes = midnightOffset(String(query.get(name) ?? ""), daysLater);
    return Number.isNaN(minutes) ? [] : [{ name: `${name}_offset`, value: String(minutes) }];
  });
}

// An address that was typed, or made in another zone, is loaded again with this zone's offsets.
const query = new URLSearchParams(location.search);
const wrong = offsets(query).filter(({ name, value }) => (query.get(name) ?? "0") !== value);
for (const { name, value } of wrong) query.set(name, value);
if (wrong.length) location.replace(`?${query}`);

const form = find("#search", HTMLFormElement);
form.addEventListener("formdata", ({ formData }) => {
  const game = formData.get("game");
  // One game's levels and measures mean nothing in another.
  if (game && game !== query.get("game"))
    for (const option of form.querySelectorAll("[data-game]:checked"))
      if (option.getAttribute("data-game") !== game)
        formData.delete(option.closest("select")?.name ?? "");
  // A new sort begins in the same order as from a column's heading.
  const sort = formData.get("sort") ?? DEFAULTS.sort;
  if (sort !== (query.get("sort") ?? DEFAULTS.sort))
    formData.set("order", sort === "time_ms" ? "asc" : "desc");
  for (const [name, value] of [...formData])
    if (value === (DEFAULTS[name] ?? "")) formData.delete(name);
  for (const { name, value } of offsets(formData)) formData.set(name, value);
});

const dialog = find("#delete-game", HTMLDialogElement);
/** @type {HTMLTableRowElement | null} */
let chosen = null;

for (const button of document.querySelectorAll("[data-opens=delete-game]"))
  button.addEventListener("click", () => {
    chosen = button.closest("tr");
    const cells = [...(chosen?.querySelectorAll(".game, .when, .duration") ?? [])];
    const parts = cells.map((cell) => cell.textContent).filter(Boolean);
    find("#doomed", HTMLElement).textContent = parts.join(" · ");
  });

onSubmit(dialog, async () => {
  const row = chosen;
  if (!row) return null;
  try {
    await post(`/api/games/${row.dataset.room}/delete`, { confirmed: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "no_such_game") return error.message; // Or else it is gone already.
  }
  const neighbour = (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("a");
  dialog.close();
  row.remove();
  announce(tr("The game was deleted."));
  if (neighbour) neighbour.focus();
  else location.reload();
  return null;
});
