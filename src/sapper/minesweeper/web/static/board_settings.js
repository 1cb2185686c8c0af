import { watchShortcuts } from "/static/board/keys.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trn } from "/static/lib/i18n.js";
import { holdMs, siteSettings } from "/static/lib/settings.js";
import { settings } from "./settings.js";

/**
 * Applies the player's settings to a board, and connects the controls and keys that change them.
 * @param {HTMLElement} page Holds the Settings dialog and the Dig and Flag switch.
 * @param {import("./scene.js").Scene} scene
 */
export function watchBoardSettings(page, { viewport }) {
  /** @param {number} square */
  function resize(square) {
    settings.change({ square });
    viewport.choose(square);
  }

  const larger = () => resize(viewport.nextSize(1));
  const smaller = () => resize(viewport.nextSize(-1));
  const fit = () => resize(0);
  for (const [name, action] of Object.entries({ larger, smaller, fit }))
    find(`[data-does=${name}]`, HTMLElement, page).addEventListener("click", action);
  watchShortcuts({ "+": larger, "=": larger, "-": smaller, 0: fit });

  const tool = find("#tool", HTMLFieldSetElement);
  settings.bind(page);
  settings.watch(() => {
    const { theme, nf, square } = settings.values;
    page.dataset.theme = theme;
    viewport.refit();
    tool.disabled = nf;
    if (nf && settings.values.tool !== "dig") settings.change({ tool: "dig" });
    setText(
      find("#square-size", HTMLElement),
      square ? trn("{count} pixel", "{count} pixels", square) : tr("Fits the window"),
    );
  });
  viewport.choose(settings.values.square);

  const holdTime = find("#hold-time", HTMLElement, page);
  siteSettings.bind(holdTime);
  siteSettings.watch(() =>
    setText(
      find("small", HTMLElement, holdTime),
      tr("Hold a finger on a square for {time} ms.", { time: holdMs() }),
    ),
  );
}
