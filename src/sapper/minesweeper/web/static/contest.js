import { watchShortcuts } from "/static/board/keys.js";
import { find, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { isOver, isRunningContest } from "./view.js";

/** @import { ContestView } from "./messages.js" */
/** @import { Player } from "./player.js" */
/** @import { Scene } from "./scene.js" */

/** @param {ContestView} contest */
function homeOf({ type, id, level }) {
  if (type === "race") {
    const address = `/race/${id}`;
    return {
      address,
      title: trp("a contest on one board", "Race"),
      results: address,
      offer: tr("Go to the race"),
    };
  }
  const results = `/daily?day=${id}&level=${level ?? ""}#table`;
  return { address: "/daily", title: tr("Daily board"), results, offer: tr("See the day’s table") };
}

/**
 * Fits the page to a game of a race or a daily board: links to where it belongs, and Give up.
 * @param {HTMLElement} page
 * @param {Scene} scene
 * @param {Player} player
 */
export function watchContest(page, scene, player) {
  const home = find("#contest-home", HTMLAnchorElement);
  const offer = find("#contest-offer", HTMLAnchorElement);
  const face = find("#face", HTMLButtonElement);
  const dialog = find("#confirm-give-up", HTMLDialogElement);
  const attempting = () => scene.yours && isRunningContest(scene.game);

  function askToGiveUp() {
    if (attempting() && scene.game?.status === "playing") dialog.showModal();
  }

  find("#give-up-contest", HTMLButtonElement).addEventListener("click", askToGiveUp);
  watchShortcuts({ g: askToGiveUp });
  find("[data-does=confirm-give-up]", HTMLButtonElement).addEventListener("click", () => {
    dialog.close();
    player.giveUpContest();
  });

  scene.watch(() => {
    const { game } = scene;
    page.toggleAttribute("data-contest", Boolean(game?.contest));
    page.toggleAttribute("data-attempting", attempting());
    face.toggleAttribute("disabled", attempting());
    if (!attempting()) dialog.close();
    const offered = game?.contest && (isOver(game) || !scene.yours || game.contest.type === "race");
    offer.toggleAttribute("hidden", !offered);
    if (!game?.contest) return;
    const { address, title, results, offer: words } = homeOf(game.contest);
    if (home.getAttribute("href") !== address) home.href = address;
    if (offer.getAttribute("href") !== results) offer.href = results;
    setText(find("span", HTMLElement, home), title);
    setText(offer, words);
  });
}
