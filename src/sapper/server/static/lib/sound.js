import { siteSettings } from "./settings.js";

/**
 * A note that slides from `hz` to `to` and dies away, `at` seconds from now.
 * With the wave "noise", `hz` is the pitch above which the noise is cut off.
 * @typedef {{ hz: number, to?: number, seconds: number, at?: number, volume?: number,
 *   wave?: OscillatorType | "noise" }} Note
 */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  tick: [{ hz: 620, to: 480, seconds: 0.04, volume: 0.05 }],
  sweep: [{ hz: 330, to: 740, seconds: 0.14, volume: 0.06 }],
  flag: [{ hz: 880, to: 1180, seconds: 0.06, volume: 0.05, wave: "triangle" }],
  hop: [{ hz: 240, to: 150, seconds: 0.08, volume: 0.14, wave: "triangle" }],
  roll: [0, 0.07, 0.16, 0.22].map((at) => ({ hz: 2600, seconds: 0.04, at, wave: "noise" })),
  capture: [{ hz: 520, to: 130, seconds: 0.22, volume: 0.06, wave: "square" }],
  blast: [
    { hz: 900, to: 60, seconds: 0.6, volume: 0.35, wave: "noise" },
    { hz: 110, to: 35, seconds: 0.45, volume: 0.25 },
  ],
  win: [523, 659, 784, 1047].map((hz, n) => ({ hz, seconds: 0.3, at: n * 0.09, wave: "triangle" })),
  lose: [392, 330, 262].map((hz, n) => ({ hz, seconds: 0.35, at: n * 0.16, wave: "triangle" })),
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture. Opening the device takes a while, so it is done
// once, on the press, rather than in the frame that paints the first move.
for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!siteSettings.values.sound || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (!siteSettings.values.sound || audio?.state !== "running") return;
  for (const note of SOUNDS[name]) sound(audio, note);
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 */
function sound(context, { hz, to = hz, seconds, at = 0, volume = 0.1, wave = "sine" }) {
  const start = context.currentTime + at;
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(context.destination);
  const pitched =
    wave === "noise" ? new BiquadFilterNode(context) : new OscillatorNode(context, { type: wave });
  pitched.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, start + seconds);
  pitched.connect(gain);
  const source = pitched instanceof OscillatorNode ? pitched : noise(context, seconds);
  if (source !== pitched) source.connect(pitched);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const { sampleRate } = context;
  const buffer = context.createBuffer(1, Math.ceil(seconds * sampleRate), sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  return new AudioBufferSourceNode(context, { buffer });
}
