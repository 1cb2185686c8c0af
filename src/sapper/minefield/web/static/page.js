// Wires the Minefield page together.
import { find } from "/static/lib/dom.js";
import { DURATION_SCALES } from "/static/lib/event_queue.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { createSettings } from "/static/lib/settings.js";
import { createSetup } from "/static/lib/setup.js";
import { mountMatch } from "/static/match/match.js";
import { createCoach } from "./coach.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { createPlayer } from "./player.js";
import { createScene } from "./scene.js";
import { withStirring } from "./seed_exchange.js";
import { COLOURS } from "./words.js";

const settings = createSettings("minefield", { speed: "normal", bar: false });
settings.bind(find("#settings", HTMLDialogElement));

const page = find(".mf-page", HTMLElement);
const log = find("#log", HTMLElement);
/** @type {ReturnType<typeof createScene>} */
const scene = createScene(
  page,
  () => DURATION_SCALES[settings.values.speed] ?? 1,
  () => client.matchState?.match.result ?? null,
);
const coach = createCoach(page, scene, {
  room: () => client.room,
  wantsBar: () => settings.values.bar,
  barred: () => match.friends(),
  explain: (sentence, refusal) => player.explain(sentence, refusal),
  retract: (sentence) => player.retract(sentence),
  pick: (place) => player.pick({ place }),
});
/** @type {ReturnType<typeof createPlayer>} */
const player = createPlayer(
  page,
  scene,
  (command, turn) => client.send(command, turn),
  coach.refresh,
  () => match,
);
/** @type {ReturnType<typeof createRoomClient>} */
const client = createRoomClient(
  "minefield",
  withStirring(player, log, () => client),
);
/** @type {ReturnType<typeof mountMatch>} */
const match = mountMatch(client, {
  colours: Object.values(COLOURS),
  options: (form) => ({ goal: Number(form.get("markers")), stirs: 2 }),
  leave: player.leave,
  complain: player.complain,
});

settings.watch(coach.refresh);
listenToPointer(scene.board, player);
listenToKeys(scene.board, player, coach.hint);
for (const [slot, die] of scene.dice.slots.entries())
  die.addEventListener("click", () => player.askAboutDie(slot));

find("#end-turn", HTMLButtonElement).addEventListener("click", player.endTurn);

find("#again", HTMLButtonElement).addEventListener("click", () => {
  player.leave();
  client.again().then(player.complain);
});

// The dialog borrows the log's own element, so that new entries show while it is open.
const logDialog = find("#whole-log", HTMLDialogElement);
find("#open-log", HTMLButtonElement).addEventListener("click", () => {
  find(".mf-whole-log", HTMLElement).append(log);
});
logDialog.addEventListener("close", () => {
  if (!logDialog.open) find(".mf-log", HTMLElement).append(log);
});

const setup = createSetup("minefield", { goal: 4 }, (seats, { goal }) => {
  player.leave();
  return client.start({ goal, stirs: seats.filter((seat) => !seat.computer).length }, seats);
});

match.begin(() => setup.playComputer().then(player.complain));
