// A reader who came from a game is led back to it, and not to a new one.

import { find } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

const room = new URLSearchParams(location.search).get("game") ?? "";
if (/^[\w-]+$/.test(room)) {
  const play = find("#play", HTMLAnchorElement);
  play.href = `/minesweeper/${room}`;
  play.textContent = tr("Back to your game");
}
