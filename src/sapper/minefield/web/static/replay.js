// Wires the replay of a game of Minefield together.
import { find } from "/static/lib/dom.js";
import { loadReplay } from "/static/replay/replay_data.js";
import { replayTurns } from "/static/replay/turns.js";
import { LOG_SHOWN } from "./log.js";
import { createScene } from "./scene.js";

/** @import { View } from "./messages.js" */
/** @import { Shown } from "./places.js" */
/** @typedef {import("/static/replay/replay_data.js").ReplayData<View, Shown>} ReplayData */

let speed = () => 1;
/** @type {ReplayData["result"]} */
let result = null;
const scene = createScene(
  find(".mf-page", HTMLElement),
  () => 1 / speed(),
  () => result,
);

loadReplay((/** @type {ReplayData} */ whole) => {
  ({ result } = whole);
  // During the seed exchange there was no board to show. If it never came, `laid` is -1,
  // and only the last step is kept.
  const laid = whole.steps.findIndex(({ events }) => events.some(({ kind }) => kind === "laid"));
  const replay = { ...whole, steps: whole.steps.slice(whole.view.seal.stirs_due ? laid : 0) };
  ({ speed } = replayTurns(replay, {
    scene,
    stepMs: 500,
    viewAfter: (view, events) => ({
      ...view,
      ...events.at(-1)?.table,
      log: [...view.log, ...events].slice(-LOG_SHOWN),
    }),
    describeStep: (events) =>
      events.map((event) => scene.words.describeEvent(event)).find(Boolean) ?? "",
    result: (view) => scene.words.result(view),
  }));
  find("#review", HTMLElement).hidden = replay.result?.winner === null;
});
