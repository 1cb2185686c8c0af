// Wires the replay of a game of Flags together.
import { find } from "/static/lib/dom.js";
import { createSettings } from "/static/lib/settings.js";
import { loadReplay } from "/static/replay/replay_data.js";
import { replayTurns } from "/static/replay/turns.js";
import { createScene } from "./scene.js";

/** @import { Shown, View } from "./messages.js" */

const page = find(".fl-page", HTMLElement);
page.dataset.theme = createSettings("flags", { theme: "modern" }).values.theme;
// The playback sets the pace, so the computer need not seem to think.
const scene = createScene(page, () => 0);

loadReplay(
  (/** @type {import("/static/replay/replay_data.js").ReplayData<View, Shown>} */ replay) => {
    find("#review", HTMLElement).hidden = replay.result?.winner === null;
    replayTurns(replay, {
      scene,
      stepMs: 900,
      viewAfter: (view, events) => ({ ...view, ...events.at(-1)?.table }),
      describeStep([event]) {
        const move = event?.table.last[event.seat];
        return event && move ? scene.words.describeMove(event.seat, move) : "";
      },
      result: (view, winner) => scene.words.result(winner, view),
    });
  },
);
