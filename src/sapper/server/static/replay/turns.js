import { find, setText } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { describeEnding } from "../match/words.js";
import { createPlayback } from "./playback.js";

/**
 * Replays a game of turns at an even pace, through the scene that it was played on.
 * @template {object} View
 * @template {{ table: object }} Event
 * @param {import("./replay_data.js").ReplayData<View, Event>} replay
 * @param {object} game
 * @param {import("../lib/event_queue.js").Scene<View, Event>} game.scene
 * @param {number} game.stepMs The pause between two steps.
 * @param {(view: View, events: Event[]) => View} game.viewAfter
 * @param {(events: Event[]) => string} game.describeStep What happened in a step.
 * @param {(view: View, winner: number) => string} game.result
 */
export function replayTurns(replay, { scene, stepMs, viewAfter, describeStep, result }) {
  const { seats, yours } = replay;
  const steps = replay.steps.map(({ events }) => events);
  const status = find("#status", HTMLElement);
  let jumps = 0;

  /** @param {number} step */
  const viewAt = (step) => viewAfter(replay.view, steps.slice(0, step + 1).flat());

  /** @param {number} step */
  function words(step) {
    if (step < steps.length - 1)
      return step ? describeStep(steps[step] ?? []) : tr("The start of the game.");
    const ending = describeEnding(replay, replay);
    return ending || result(viewAt(step), replay.result?.winner ?? 0);
  }

  const times = steps.map((_, step) => step * stepMs);
  const playback = createPlayback(find(".playback", HTMLElement), times, {
    jump(step) {
      jumps++;
      scene.draw({ view: viewAt(step), seats, yours });
      setText(status, words(step));
    },
    async advance(step) {
      const before = jumps;
      setText(status, words(step));
      for (const event of steps[step] ?? []) if (jumps === before) await scene.animate(event);
    },
  });
  playback.go(0);
  return playback;
}
