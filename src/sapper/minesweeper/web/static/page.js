import { find } from "/static/lib/dom.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { offerReplay } from "/static/replay/link.js";
import { watchAdvice } from "./advice.js";
import { watchControls } from "./controls.js";
import { recordPath } from "./pointer_recorder.js";
import { createPreviousGame } from "./previous_game.js";
import { createScene } from "./scene.js";
import { createSession } from "./session.js";
import { watchSizes } from "./sizes.js";
import { createStatus } from "./status.js";
import { watchToolbar } from "./toolbar.js";
import { isOver } from "./view.js";

/** @type {import("./scene.js").Scene} */
const scene = createScene(find(".stage", HTMLElement), () => client.now());
const client = createRoomClient("minesweeper", scene);
const previous = createPreviousGame(client, scene);
const { tell } = createStatus(scene, previous);
const session = createSession(client, scene, previous, tell);

watchControls(scene, session, tell);
watchToolbar(find("main", HTMLElement), scene, session);
watchAdvice(client, scene);
recordPath(client, scene);
scene.watch(() => offerReplay(scene.game !== null && isOver(scene.game)));
watchSizes(scene, session.newGame);

if (!client.room) session.open(new URLSearchParams(location.search).get("size"));
