import { post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { watchDrops } from "/static/lib/drop.js";

/** @import { Upload } from "./messages.js" */

const page = find("main", HTMLElement);
const picker = find("#files", HTMLInputElement);
const list = find("#opened", HTMLElement);
const progress = find("#progress", HTMLElement);
const count = { given: 0, opened: 0, refused: 0 };

/** Files go one at a time, so that a hundred of them do not hold up anyone's game. */
let queue = Promise.resolve();

/** @param {File} file */
async function send(file) {
  // One byte too many is enough for the server to refuse it.
  const bytes = await file.slice(0, Number(page.dataset.most) + 1).arrayBuffer();
  return post(`/api/replays?name=${encodeURIComponent(file.name)}`, bytes);
}

/** @param {File} file */
function addLine(file) {
  const outcome = make("span", { class: "soft" }, "Waiting…");
  const line = make("li", {}, make("div", {}, make("strong", {}, file.name), outcome));
  count.given += 1;
  queue = queue.then(async () => {
    try {
      /** @type {Upload} */
      const game = await send(file);
      const verb = game.won === null ? "Play" : "Watch";
      // A new tab keeps this list, which the page could not build again.
      const link = { href: game.address, target: "_blank", "aria-label": `${verb} ${file.name}` };
      setText(outcome, game.new ? game.summary : `${game.summary} (already in your history)`);
      line.append(make("a", { class: "button", ...link }, verb));
      count.opened += 1;
    } catch (error) {
      const unreadable = "This cannot be read. If it is a folder, drop the files in it.";
      outcome.className = "form-error";
      setText(outcome, error instanceof Refusal ? error.message : unreadable);
      count.refused += 1;
    }
    const refusals = count.refused ? `, ${count.refused} refused` : "";
    setText(progress, `${count.opened} of ${count.given} opened${refusals}`);
  });
  return line;
}

/** @param {FileList | null | undefined} files */
function addFiles(files) {
  list.prepend(...Array.from(files ?? [], addLine));
}

find("#choose", HTMLElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  addFiles(picker.files);
  picker.value = "";
});
watchDrops(page, (dropped) => addFiles(dropped?.files));
