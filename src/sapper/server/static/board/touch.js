let touched = false;

// A click's own `pointerType` is missing in older browsers, so the press before it is noted.
addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType !== "mouse"), true);
addEventListener("keydown", () => (touched = false), true);

/** Whether the press now being handled came from a finger or a pen. */
export const isTouch = () => touched;
