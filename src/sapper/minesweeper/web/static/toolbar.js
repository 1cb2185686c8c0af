import { watchShortcuts } from "/static/board/keys.js";
import { find, setText } from "/static/lib/dom.js";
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
  const { viewport } = scene;

  /** @param {number} square */
  function resize(square) {
    settings.change({ square });
    viewport.choose(square);
  }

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
    larger: () => resize(viewport.nextSize(1)),
    smaller: () => resize(viewport.nextSize(-1)),
    fit: () => resize(0),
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
    "+": actions.larger,
    "=": actions.larger,
    "-": actions.smaller,
    0: actions.fit,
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
    restart.toggleAttribute("disabled", status === "ready");
  });

  const tool = find("#tool", HTMLFieldSetElement);
  settings.bind(page);
  settings.watch(() => {
    const { theme, nf, square } = settings.values;
    page.dataset.theme = theme;
    viewport.refit();
    tool.disabled = nf;
    if (nf && settings.values.tool !== "dig") settings.change({ tool: "dig" });
    setText(find("#square-size", HTMLElement), square ? `${square} pixels` : "Fits the window");
  });
  find("#settings", HTMLDialogElement).addEventListener("input", player.adoptOptions);
  find("#sizes .switch", HTMLElement).addEventListener("input", player.adoptOptions);
  viewport.choose(settings.values.square);
}
