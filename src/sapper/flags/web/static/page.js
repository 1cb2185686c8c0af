// Wires the Flags page together.
import { find } from "/static/lib/dom.js";
import { DURATION_SCALES } from "/static/lib/event_queue.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { createSettings } from "/static/lib/settings.js";
import { createSetup } from "/static/lib/setup.js";
import { mountMatch } from "/static/match/match.js";
import { watchControls } from "./controls.js";
import { createPlayer } from "./player.js";
import { createScene } from "./scene.js";
import { COLOURS } from "./words.js";

const page = find(".fl-page", HTMLElement);
const settings = createSettings("flags", { theme: "modern", speed: "normal" });
settings.bind(find("#settings", HTMLDialogElement));

const scene = createScene(page, () => DURATION_SCALES[settings.values.speed] ?? 1);
settings.watch(() => {
  page.dataset.theme = settings.values.theme;
  scene.viewport.choose(0); // Each theme's case leaves a different room for the board.
});
/** @type {import("./player.js").Player} */
const player = createPlayer(
  page,
  scene,
  (command, turn) => client.send(command, turn),
  () => match,
);
const client = createRoomClient("flags", player);
/** @type {ReturnType<typeof mountMatch>} */
const match = mountMatch(client, {
  colours: COLOURS,
  leave: player.leave,
  complain: player.complain,
});
// A cancelled game ends without an event of its own.
client.watch(player.refresh);
watchControls(page, scene, player);

find("#again", HTMLButtonElement).addEventListener("click", () => {
  player.leave();
  client.again().then(player.complain);
});

const setup = createSetup("flags", {}, (seats) => {
  player.leave();
  return client.start({}, seats);
});

match.begin(() => setup.playComputer().then(player.complain));
