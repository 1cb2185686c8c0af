// Wires the Minefield page together.
import { find } from "/static/lib/dom.js";
import { DURATION_SCALES } from "/static/lib/event_queue.js";
import { createSettings } from "/static/lib/settings.js";
import { createController } from "/static/match/controller.js";
import { createCoach } from "./coach.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { createPlayer } from "./player.js";
import { createScene } from "./scene.js";
import { withSeedExchange } from "./seed_exchange.js";
import { createTutorial, wantsTutorial } from "./tutorial.js";

const settings = createSettings("minefield", { speed: "normal", bar: false });
settings.bind(find("#settings", HTMLDialogElement));

const page = find(".mf-page", HTMLElement);
const log = find("#log", HTMLElement);
/** @type {import("./player.js").MinefieldController} */
const controller = createController("minefield");
const scene = createScene(
  page,
  () => DURATION_SCALES[settings.values.speed] ?? 1,
  () => controller.client.matchState?.match.result ?? null,
);
const player = createPlayer(page, scene, controller);
const wantsBar = () => settings.values.bar && !scene.shown?.tutorial;
const coach = createCoach(page, scene, controller, player, wantsBar);
const tutorial = createTutorial(page, scene, controller);

settings.watch(coach.refresh);
listenToPointer(scene.board, player);
listenToKeys(scene.board, player, coach.hint);
for (const [slot, die] of scene.dice.slots.entries())
  die.addEventListener("click", () => player.explainDie(slot));
find("#end-turn", HTMLButtonElement).addEventListener("click", player.endTurn);

// The log's own element moves into the dialog, so that new entries show while it is open.
const logDialog = find("#whole-log", HTMLDialogElement);
find("#open-log", HTMLButtonElement).addEventListener("click", () => {
  find(".mf-whole-log", HTMLElement).append(log);
});
logDialog.addEventListener("close", () => {
  if (!logDialog.open) find(".mf-log", HTMLElement).append(log);
});

controller.start({
  ...player,
  ...withSeedExchange(player, page, controller.client),
  choices: { goal: 4 },
  options: (form, seats) => ({
    goal: Number(form.get("goal")),
    stirs: seats.filter((seat) => !seat.computer).length,
    ...(wantsTutorial() && { tutorial: true }),
  }),
  onRefresh() {
    player.onRefresh();
    coach.refresh();
    tutorial.refresh();
  },
});
