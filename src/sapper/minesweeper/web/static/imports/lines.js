// The list of opened files.
import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";

/** @import { Upload } from "../messages.js" */
/** @import { Given } from "/static/lib/folders.js" */
/** @import { Change, Which } from "./owners.js" */

const STATES = {
  claimed: tr("In your history."),
  watched: tr("Only watched."),
  played_here: tr("This game is from this server, so it does not count again."),
};

const section = find("#your-files", HTMLElement);
const list = find("#opened", HTMLElement);
/** @type {{ game: Upload, draw: () => void }[]} */
const shown = [];

/** @type {(path: string, words: Node[], actions: Node[]) => void} */
function addLine(path, words, actions) {
  const text = make("div", { class: "file-words" }, make("strong", {}, path), ...words);
  list.append(make("li", {}, text, make("div", { class: "file-actions" }, ...actions)));
  section.hidden = false;
}

/** @type {(path: string, reason: string) => void} */
export function addRefusal(path, reason) {
  addLine(path, [make("span", { class: "form-error" }, reason)], []);
}

/** @type {(path: string, game: Upload, change: (how: Change, which: Which) => Promise<void>) => void} */
export function addGame(path, game, change) {
  const state = make("span", { class: "soft" });
  const mine = make("input", {
    type: "checkbox",
    "aria-label": trp("this game belongs to me", "Mine: {file}", { file: path }),
  });
  function draw() {
    mine.checked = game.kept === "claimed";
    setText(state, STATES[game.kept]);
  }
  mine.addEventListener("change", () =>
    change(mine.checked ? "claim" : "disown", { id: game.id }).then(draw),
  );
  // A new tab keeps this list, which the page could not build again.
  const link = {
    href: game.address,
    target: "_blank",
    "aria-label": tr("Watch {file}", { file: path }),
  };
  const claimable =
    game.kept === "played_here"
      ? []
      : [make("label", {}, mine, trp("this game belongs to me", "Mine"))];
  const actions = [
    ...claimable,
    make("a", { class: "button", ...link }, trp("a recording", "Watch")),
  ];
  addLine(path, [make("span", {}, game.summary), state], actions);
  shown.push({ game, draw });
  draw();
}

/** @type {(given: Given, summary: string) => void} A game begins only when it is asked for. */
export function addLayout({ path, open }, summary) {
  const words = make("span", {}, summary);
  const play = make(
    "button",
    { class: "button", "aria-label": tr("Play {file}", { file: path }) },
    trp("start a game", "Play"),
  );
  play.addEventListener("click", async () => {
    play.disabled = true;
    try {
      location.assign((await post("/api/replays", await (await open()).arrayBuffer())).address);
    } catch (error) {
      setText(
        words,
        error instanceof Refusal ? error.message : tr("This file can no longer be read."),
      );
    }
    play.disabled = false;
  });
  addLine(path, [words], [play]);
}

/** @type {(how: Change, which: Which) => void} */
export function showChange(how, { id, name }) {
  for (const { game, draw } of shown) {
    const included = (id ?? game.id) === game.id && (name ?? game.player) === game.player;
    if (!included || game.kept === "played_here") continue;
    game.kept = how === "claim" ? "claimed" : "watched";
    draw();
  }
}
