// The entry point of the puzzle page.
import { post, Refusal } from "/static/lib/api.js";
import { find } from "/static/lib/dom.js";
import { isSecondPress } from "/static/lib/presses.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { createSettings } from "/static/lib/settings.js";
import { setUpBookletDialog } from "./booklet.js";
import { watchControls } from "./controls.js";
import { setUpGameIdDialog, setUpNewPuzzleDialog } from "./dialogs.js";
import { createPlayer } from "./player.js";
import { createScene } from "./scene.js";
import { TITLES } from "./words.js";

/** @import { Options } from "./dialogs.js" */

const page = find(".pz-page", HTMLElement);
const settings = createSettings("puzzles", { kind: "lights", size: "7x7", difficulty: "easy" });
const scene = createScene(page);
/** @type {import("./player.js").Player} */
const player = createPlayer(page, scene, () => client);
const client = createRoomClient("puzzles", player);
watchControls(page, scene, player);

/**
 * Asks for a room before leaving this one, so that a refusal loses nothing.
 * @type {(path: string, body: object) => Promise<string | null>}
 */
async function open(path, body) {
  try {
    const room = await post(path, body);
    player.leave();
    return await client.follow(room);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** @param {Options} options */
const start = (options) => open("/api/games", { game: "puzzles", options });

/** The player's own date, as YYYY-MM-DD. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {(kind: string, day?: string) => Promise<string | null>} */
const openDaily = (kind, day = today()) => open("/api/puzzles/daily", { kind, day });

/** @returns {Options} More puzzles like the one on show. */
function similarOptions() {
  const { view } = player;
  if (!view?.difficulty) return { ...settings.values, kind: view?.puzzle ?? settings.values.kind };
  return { kind: view.puzzle, size: `${view.width}x${view.height}`, difficulty: view.difficulty };
}

const chooser = find("#new-puzzle", HTMLDialogElement);
setUpNewPuzzleDialog(
  chooser,
  () => settings.values,
  async (options) => {
    const refusal = await start(options);
    if (!refusal) settings.change(options);
    return refusal;
  },
);
for (const button of chooser.querySelectorAll("[data-daily]"))
  button.addEventListener("click", () => {
    chooser.close();
    openDaily(button.getAttribute("data-daily") ?? "").then(player.showError);
  });

setUpGameIdDialog(
  find("#game-id", HTMLDialogElement),
  () => player.view?.game_id ?? null,
  (id) => open("/api/puzzles/load", { game_id: id }),
);
setUpBookletDialog(similarOptions);
find("#next", HTMLButtonElement).addEventListener("click", () => {
  // The second half of a double click would make another puzzle.
  if (!isSecondPress()) start(similarOptions()).then(player.showError);
});

if (!client.room) {
  const query = new URLSearchParams(location.search);
  const daily = query.get("daily")?.trim().toLowerCase() ?? "";
  const opening = Object.hasOwn(TITLES, daily)
    ? openDaily(daily, query.get("day") || undefined)
    : open("/api/puzzles/current", settings.values);
  opening.then(player.showError);
}
