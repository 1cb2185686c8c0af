import { setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { chanceOf, formatChance } from "./coach_words.js";
import { SIDES } from "./places.js";

/** @import { Words } from "./words.js" */

/** @type {(bar: HTMLElement, chance: number | null, words: Words) => void} A null chance is unknown. */
export function paintBar(bar, chance, words) {
  const shares = SIDES.map((side) =>
    chance === null ? "–" : formatChance(chanceOf(side, chance)),
  );
  for (const [at, label] of bar.querySelectorAll("strong").entries())
    setText(label, shares[at] ?? "");
  const spoken = SIDES.map((side, at) => `${words.name(side)} ${shares[at]}`);
  const label =
    chance === null
      ? tr("Chance of winning: not known")
      : tr("Chance of winning: {chances}", { chances: spoken.join(", ") });
  bar.setAttribute("aria-label", label);
  bar.toggleAttribute("data-unknown", chance === null);
  bar.style.setProperty("--share", `${(chance ?? 0.5) * 100}%`);
}
