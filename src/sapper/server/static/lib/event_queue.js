/** @typedef {Pick<import("./messages.js").Snapshot, "seats" | "yours">} Players */

/**
 * @template View
 * @typedef {Players & { view: View }} Snapshot
 */

/**
 * How a game is drawn. It holds no rules.
 * @template View, Event
 * @typedef {object} Scene
 * @property {(snapshot: Snapshot<View>) => void} draw Shows a whole game, and ends any animation.
 * @property {(event: Event) => Promise<void> | void} animate Shows one event.
 * @property {() => void} [onIdle] Called when the last waiting event has been shown.
 */

/** @type {Record<string, number>} What each speed setting multiplies durations by. */
export const DURATION_SCALES = { slow: 1.8, normal: 1, fast: 0.5, instant: 0 };

/**
 * Feeds a scene one event at a time. A scene that returns no promise is fed at once.
 * @template View, Event
 * @param {Scene<View, Event>} scene
 */
export function createEventQueue(scene) {
  /** @type {Event[]} */
  let waiting = [];
  let busy = false;

  async function run() {
    const batch = waiting;
    busy = true;
    try {
      for (let event = batch.shift(); event; event = batch.shift()) {
        const animation = scene.animate(event);
        if (animation) await animation;
        if (batch !== waiting) return;
      }
    } finally {
      if (batch === waiting) busy = false;
    }
    scene.onIdle?.();
  }

  function clear() {
    waiting = [];
    busy = false;
  }

  return {
    clear,
    /** @param {Snapshot<View>} snapshot */
    reset(snapshot) {
      clear();
      scene.draw(snapshot);
    },
    /** @param {Event[]} events */
    push(events) {
      waiting.push(...events);
      if (!busy) run();
    },
  };
}
