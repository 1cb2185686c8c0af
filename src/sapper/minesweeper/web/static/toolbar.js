import { watchShortcuts } from "/static/board/keys.js";
import { find } from "/static/lib/dom.js";
import { watchBoardSettings } from "./board_settings.js";
import { settings } from "./settings.js";

/** @import { Player } from "./player.js" */
/** @import { Scene } from "./scene.js" */

/**
 * Connects the buttons that have a `data-does`, the keyboard shortcuts, and the settings.
 * @param {HTMLElement} page
 * @param {Scene} scene
 * @param {Player} player
 */
export function watchToolbar(page, scene, player) {
  // A layout cannot be played again while its game is open, so a restart has no way back.
  const restartDialog = find("#confirm-restart", HTMLDialogElement);

  const actions = {
    new: () => player.newGame(),
    back: player.goBack,
    restart: () => (player.mayBeAccidental() ? restartDialog.showModal() : player.restart()),
    "confirm-restart"() {
      restartDialog.close();
      player.restart();
    },
    pause: player.togglePause,
    undo: player.undo,
    "give-up": player.giveUp,
    "no-guess": () => player.chooseNoGuess(true),
    "allow-guess": () => player.chooseNoGuess(false),
  };
  for (const [name, action] of Object.entries(actions)) {
    for (const button of page.querySelectorAll(`[data-does=${name}]`)) {
      button.addEventListener("click", action);
    }
  }

  watchShortcuts({
    F2: actions.new,
    n: actions.new,
    // R lies next to the keys that dig and flag, so alone it must not throw a game away.
    r: ({ shiftKey }) => shiftKey && actions.restart(),
    p: actions.pause,
    u: actions.undo,
    g: actions["give-up"],
  });

  const pause = find("#pause", HTMLButtonElement);
  const restart = find("#restart", HTMLButtonElement);
  const rules = find("#rules", HTMLAnchorElement);
  scene.watch(() => {
    const back = `?game=${location.pathname.split("/")[2] ?? ""}`;
    if (rules.search !== back) rules.search = back;
    const status = scene.yours ? scene.game?.status : "ready";
    pause.setAttribute("aria-pressed", String(status === "paused"));
    pause.toggleAttribute("disabled", status !== "playing" && status !== "paused");
    restart.toggleAttribute("disabled", status === "ready" || Boolean(scene.game?.concealed));
  });

  watchBoardSettings(page, scene);
  find("#settings", HTMLDialogElement).addEventListener("input", player.adoptOptions);
  find("#sizes .switches", HTMLElement).addEventListener("input", player.adoptOptions);
  settings.watch(() => {
    for (const grade of page.querySelectorAll("[name=grade]"))
      grade.toggleAttribute("disabled", !settings.values.no_guess);
  });
}
