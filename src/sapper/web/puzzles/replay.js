// Wires the replay of a puzzle together.
import { find, setText } from "../lib/dom.js";
import { createPlayback } from "../replay/playback.js";
import { loadReel } from "../replay/reel.js";
import { createScene } from "./scene.js";
import { status } from "./words.js";

/** @import { Shown, View } from "./shapes.js" */

const STEP_MS = 500;

const scene = createScene(find(".pz-page", HTMLElement));
scene.board.element.setAttribute("aria-readonly", "true");

loadReel((/** @type {import("../replay/reel.js").Reel<View, Shown>} */ reel) => {
  const sheets = reel.steps
    .map(({ events }) => events.at(-1)?.table ?? reel.view)
    .filter(({ rows }) => rows);

  /** @param {number} step */
  function show(step) {
    const sheet = sheets[step];
    if (!sheet) return;
    scene.draw(sheet);
    setText(find("#status", HTMLElement), status(sheet));
  }

  const times = sheets.map((_, step) => step * STEP_MS);
  createPlayback(find(".playback", HTMLElement), times, { jump: show, advance: show }).go(0);
});
