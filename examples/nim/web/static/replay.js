import { createNames } from "/static/lib/words.js";
import { loadReplay } from "/static/replay/replay_data.js";
import { replayTurns } from "/static/replay/turns.js";
import { draw } from "./scene.js";

/** @import { ReplayData } from "/static/replay/replay_data.js" */
/** @import { View } from "./scene.js" */

loadReplay((/** @type {ReplayData<View, { table: View }>} */ replay) =>
  replayTurns(replay, {
    scene: { draw, animate: ({ table }) => draw({ view: table }) },
    stepMs: 900,
    viewAfter: (view, events) => events.at(-1)?.table ?? view,
    describeStep: () => "Stones were taken.",
    result: (_, winner) => `${createNames(replay).name(winner)} won.`,
  }),
);
