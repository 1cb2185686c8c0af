import { find } from "/static/lib/dom.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { offerReplay } from "/static/replay/link.js";
import { watchAdvice } from "./advice.js";
import { watchContest } from "./contest.js";
import { watchControls } from "./controls.js";
import { watchModes } from "./modes.js";
import { createPlayer } from "./player.js";
import { recordPath } from "./pointer_recorder.js";
import { createPreviousGame } from "./previous_game.js";
import { watchRail } from "./rail/rail.js";
import { createScene } from "./scene.js";
import { watchSizes } from "./sizes.js";
import { createStatus } from "./status.js";
import { watchToolbar } from "./toolbar.js";
import { watchTryAgain } from "./try_again.js";
import { isOver } from "./view.js";

/** @import { Scene } from "./scene.js" */

/** @type {Scene} */
const scene = createScene(find(".stage", HTMLElement), () => client.now());
const client = createRoomClient("minesweeper", scene);
const previous = createPreviousGame(client, scene);
const { showNotice } = createStatus(scene, previous);
const player = createPlayer(client, scene, previous, showNotice);

watchControls(scene, player, showNotice);
watchToolbar(find("main", HTMLElement), scene, player);
watchModes(find("main", HTMLElement), scene, player.adoptOptions);
watchAdvice(client, scene);
watchRail(client, scene);
recordPath(client, scene);
watchContest(find("main", HTMLElement), scene, player);
scene.watch(() => offerReplay(scene.game !== null && isOver(scene.game) && !scene.game.concealed));
watchTryAgain(() => `/api/games/${client.room}`, showNotice);
watchSizes(scene, player.newGame);

if (!client.room) player.open(new URLSearchParams(location.search).get("size"));
