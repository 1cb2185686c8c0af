// The entry point of a puzzle's replay page.
import { find, setText } from "/static/lib/dom.js";
import { createPlayback } from "/static/replay/playback.js";
import { loadReplay } from "/static/replay/replay_data.js";
import { createScene } from "./scene.js";
import { status } from "./words.js";

/** @import { Shown, View } from "./messages.js" */

const STEP_MS = 500;

const scene = createScene(find(".pz-page", HTMLElement));
scene.board.element.setAttribute("aria-readonly", "true");

loadReplay(
  (/** @type {import("/static/replay/replay_data.js").ReplayData<View, Shown>} */ replay) => {
    const views = replay.steps
      .map(({ events }) => events.at(-1)?.table ?? replay.view)
      .filter(({ rows }) => rows);

    /** @param {number} step */
    function show(step) {
      const view = views[step];
      if (!view) return;
      scene.draw(view);
      setText(find("#status", HTMLElement), status(view));
    }

    const times = views.map((_, step) => step * STEP_MS);
    createPlayback(find(".playback", HTMLElement), times, { jump: show, advance: show }).go(0);
  },
);
