// Wires the Flags page together.
import { find } from "/static/lib/dom.js";
import { DURATION_SCALES } from "/static/lib/event_queue.js";
import { createSettings } from "/static/lib/settings.js";
import { createController } from "/static/match/controller.js";
import { createCoach } from "./coach.js";
import { watchControls } from "./controls.js";
import { createPlayer } from "./player.js";
import { createScene } from "./scene.js";

const page = find(".fl-page", HTMLElement);
const settings = createSettings("flags", { theme: "modern", speed: "normal" });
settings.bind(find("#settings", HTMLDialogElement));

const scene = createScene(page, () => DURATION_SCALES[settings.values.speed] ?? 1);
settings.watch(() => {
  page.dataset.theme = settings.values.theme;
  scene.viewport.choose(0); // Each theme's frame leaves a different space for the board.
});

/** @type {import("./player.js").FlagsController} */
const controller = createController("flags");
const player = createPlayer(page, scene, controller);
watchControls(page, scene, player);
const coach = createCoach(page, scene, controller);
controller.start({
  ...player,
  onRefresh() {
    player.onRefresh();
    coach.refresh();
  },
});
