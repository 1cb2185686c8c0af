import { get } from "/static/lib/api.js";
import { copy } from "/static/lib/dialogs.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { refusalOf } from "../client.js";

/** @import { Invitation } from "/static/lib/bodies.js" */

/**
 * The link, the QR code and the short code of a race.
 * @param {string} raceId
 * @returns {(wanted: boolean) => void} Shows or hides them. They are fetched when first wanted.
 */
export function createInvitation(raceId) {
  const card = find("#invitation", HTMLElement);
  /** @param {string} name */
  const part = (name) => find(`#invitation-${name}`, HTMLElement, card);
  const link = find("input", HTMLInputElement, card);
  let isWanted = false;

  link.addEventListener("click", () => link.select());
  find("button", HTMLButtonElement, card).addEventListener("click", async () => {
    const copied = await copy(link);
    setText(
      part("copied"),
      copied ? tr("Copied.") : tr("The link is selected: copy it from there."),
    );
  });

  /** @param {Invitation} invitation */
  function fill({ link: address, qr, code, join, other_links, reach, command }) {
    link.value = address;
    find("img", HTMLImageElement, card).src = qr;
    const texts = { code, join, command, others: other_links.join(", ") };
    for (const [name, text] of Object.entries(texts)) setText(part(name), text);
    part("more").hidden = other_links.length === 0;
    for (const each of card.querySelectorAll("[data-reach]"))
      each.toggleAttribute("hidden", each.getAttribute("data-reach") !== reach);
    card.hidden = !isWanted;
  }

  return (wanted) => {
    if (wanted === isWanted) return;
    isWanted = wanted;
    card.hidden = !wanted || !link.value;
    if (wanted && !link.value) refusalOf(get(`/api/races/${raceId}/invitation`).then(fill));
  };
}
