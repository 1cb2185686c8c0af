import { watchShortcuts } from "/static/board/keys.js";
import { find, setText } from "/static/lib/dom.js";
import { settings } from "./settings.js";

/**
 * Wires each button with a `data-does`, its key, and the settings that the page shows.
 * @param {HTMLElement} page
 * @param {import("./scene.js").Scene} scene
 * @param {import("./session.js").Session} session
 */
export function watchToolbar(page, scene, session) {
  const { viewport } = scene;

  /** @param {number} square */
  function resize(square) {
    settings.change({ square });
    viewport.choose(square);
  }

  // A layout cannot be played again while its game is open, so a restart has no way back.
  const restartDialog = find("#confirm-restart", HTMLDialogElement);

  const actions = {
    new: () => session.newGame(),
    back: session.goBack,
    restart: () => (session.maySlip() ? restartDialog.showModal() : session.restart()),
    "confirm-restart"() {
      restartDialog.close();
      session.restart();
    },
    pause: session.togglePause,
    undo: session.undo,
    "give-up": session.giveUp,
    "no-guess": () => session.chooseNoGuess(true),
    "allow-guess": () => session.chooseNoGuess(false),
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
  find("#settings", HTMLDialogElement).addEventListener("input", session.adoptOptions);
  find("#sizes .switch", HTMLElement).addEventListener("input", session.adoptOptions);
  viewport.choose(settings.values.square);
}
