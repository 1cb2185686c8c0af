// Classic, Relaxed and Speed. A mode is not stored: it is the name of some settings together.

import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { allowsUndo, gameOptions, settings } from "./settings.js";

/** @import { Options } from "./view.js" */

const MODES = [
  {
    name: "classic",
    badge: tr("Classic rules"),
    rules: { no_guess: false, undo: true, first_click: "safe" },
    click_chords: false,
    thisGame: tr("This game is Classic, with undo."),
    nextGame: tr("The next game will be Classic."),
  },
  {
    name: "relaxed",
    badge: tr("Relaxed rules"),
    rules: { no_guess: true, undo: true },
    click_chords: false,
    thisGame: tr("This game is Relaxed: no guessing."),
    nextGame: tr("The next game will be Relaxed."),
  },
  {
    name: "speed",
    badge: tr("Speed rules"),
    rules: { no_guess: false, undo: false, first_click: "safe" },
    click_chords: true,
    thisGame: tr("This game is Speed, with no undo."),
    nextGame: tr("The next game will be Speed."),
  },
];

const OWN_MIX = tr("Your settings are your own mix.");

/** @param {Options} options */
const modeOf = ({ no_guess, undo, first_click }) =>
  MODES.find(
    ({ rules }) =>
      rules.no_guess === no_guess &&
      rules.undo === undo &&
      (rules.first_click ?? first_click) === first_click,
  );

function chosenMode() {
  const mode = modeOf(gameOptions());
  return mode?.click_chords === settings.values.click_chords ? mode : undefined;
}

/** @param {Options} options Rules that are no mode's. */
function describeMix({ no_guess, undo }) {
  if (no_guess) return tr("This game is no-guess, with no undo.");
  return undo
    ? tr("This game has an opening and undo.")
    : tr("This game has an opening, but no undo.");
}

/** @param {(typeof MODES)[number]} mode */
function choose({ name, rules, click_chords }) {
  let { measures } = settings.values;
  if (name === "speed") measures = "all";
  else if (chosenMode()?.name === "speed" && measures === "all") measures = "";
  settings.change({ ...rules, click_chords, measures, keep_undo: !rules.undo && allowsUndo() });
}

/**
 * Connects the switches, and says which rules the game on show has.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {() => void} adoptOptions
 */
export function watchModes(page, scene, adoptOptions) {
  const buttons = [...page.querySelectorAll("input")].filter((it) => it.closest(".modes"));
  const [thisGame, nextGame] = [
    page.querySelectorAll("[data-game-rules]"),
    page.querySelectorAll("[data-next-rules]"),
  ];
  const badge = find("#level-mode", HTMLElement, page);

  for (const mode of MODES) {
    for (const button of buttons.filter(({ value }) => value === mode.name)) {
      button.addEventListener("input", () => {
        choose(mode);
        adoptOptions();
      });
    }
  }

  function show() {
    const { game, yours } = scene;
    const chosen = chosenMode();
    for (const button of buttons) button.checked = button.value === chosen?.name;
    // The rules of an import, a race or a daily board were not chosen here.
    const rules = game &&
      !game.imported &&
      !game.contest && { ...game, undo: game.undo && (!yours || allowsUndo()) };
    const running = rules ? modeOf(rules) : undefined;
    const now = rules ? (running?.thisGame ?? describeMix(rules)) : "";
    const next = game && chosen !== running ? chosen?.nextGame : "";
    setText(badge, rules ? (running?.badge ?? tr("Own rules")) : "");
    for (const line of thisGame) setText(line, now);
    for (const line of nextGame) setText(line, chosen ? (next ?? "") : OWN_MIX);
  }

  scene.watch(show);
  settings.watch(() => {
    if (settings.values.undo && settings.values.keep_undo) settings.change({ keep_undo: false });
    show();
  });
}
