import { find } from "../lib/dom.js";
import { createTable } from "../lib/table.js";
import { offerReplay } from "../replay/link.js";
import { watchAdvice } from "./advice.js";
import { watchControls } from "./controls.js";
import { createPreviousGame } from "./previous_game.js";
import { createScene } from "./scene.js";
import { createSession } from "./session.js";
import { watchSizes } from "./sizes.js";
import { createStatus } from "./status.js";
import { watchToolbar } from "./toolbar.js";
import { recordPath } from "./trace.js";
import { isOver } from "./view.js";

/** @type {import("./scene.js").Scene} */
const scene = createScene(find(".stage", HTMLElement), () => table.now());
const table = createTable("minesweeper", scene);
const previous = createPreviousGame(table, scene);
const { tell } = createStatus(scene, previous);
const session = createSession(table, scene, previous, tell);

watchControls(scene, session, tell);
watchToolbar(find("main", HTMLElement), scene, session);
watchAdvice(table, scene);
recordPath(table, scene);
scene.watch(() => offerReplay(scene.game !== null && isOver(scene.game)));
watchSizes(scene, session.newGame);

if (!table.room) session.open(new URLSearchParams(location.search).get("size"));
