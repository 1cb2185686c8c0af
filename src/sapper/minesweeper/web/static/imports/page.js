import { find, setText } from "/static/lib/dom.js";
import { watchDrops } from "/static/lib/drop.js";
import { inEntries, picked } from "/static/lib/folders.js";
import { trn } from "/static/lib/i18n.js";
import { open, passOn, receive } from "/static/lib/pass_on.js";
import { contentsOf } from "/static/lib/transfer.js";
import { addGame, addLayout, addRefusal, showChange } from "./lines.js";
import { createOwners } from "./owners.js";
import { createUploader } from "./uploader.js";

/** @import { ReadFile } from "../messages.js" */
/** @import { Given } from "/static/lib/folders.js" */

const REFRESH_MS = 3000;

const page = find("main", HTMLElement);
const running = find("#running", HTMLElement);
const bar = find("progress", HTMLProgressElement);
const summary = find("#progress", HTMLElement);
const suffixes = (page.dataset.suffixes ?? "").split(" ");
const most = { files: Number(page.dataset.batch), bytes: Number(page.dataset.most) };

const nothing = { given: 0, opened: 0, repeated: 0, refused: 0, skipped: 0, stopped: 0 };
let count = { ...nothing };
let refreshedAt = -Infinity;

const uploader = createUploader(most, showFile, showProgress);
const owners = createOwners(uploader, showChange);

/** @type {(given: Given, endings: string[]) => boolean} A file given by itself is always tried. */
const isWanted = ({ path, inFolder }, endings) =>
  !inFolder || endings.some((ending) => path.toLowerCase().endsWith(ending));

/** @type {(given: Given, outcome: ReadFile) => void} */
function showFile(given, { games, layout, error }) {
  if (error === null) {
    count.opened += 1;
    if (games.length && !games.some((game) => game.new)) count.repeated += 1;
    for (const game of games) addGame(given.path, game, owners.change);
    if (layout) addLayout(given, layout);
  } else if (isWanted(given, suffixes)) {
    count.refused += 1;
    addRefusal(given.path, error);
  } else {
    count.given -= 1;
    count.skipped += 1;
  }
}

function showProgress() {
  const { given, opened, repeated, refused, skipped, stopped } = count;
  const busy = uploader.isBusy();
  running.hidden = !busy;
  bar.max = given - stopped || 1;
  bar.value = opened + refused;
  const parts = [
    trn("{count} of {total} opened", "{count} of {total} opened", opened, { total: given }),
    repeated && trn("{count} already here", "{count} already here", repeated),
    refused && trn("{count} refused", "{count} refused", refused),
    skipped && trn("{count} other file skipped", "{count} other files skipped", skipped),
    stopped &&
      trn("{count} left out when you stopped", "{count} left out when you stopped", stopped),
  ];
  summary.setAttribute("aria-busy", String(busy)); // A screen reader waits for the last count.
  setText(summary, parts.filter(Boolean).join(", "));
  if (opened && (!busy || performance.now() - refreshedAt > REFRESH_MS)) {
    refreshedAt = performance.now();
    owners.refresh();
  }
}

/** @param {Given[]} files */
function addFiles(files) {
  if (!uploader.isBusy()) count = { ...nothing };
  // Other files, such as photographs, never leave the device.
  const wanted = files.filter((file) => isWanted(file, [...suffixes, ".txt"]));
  count.given += wanted.length;
  count.skipped += files.length - wanted.length;
  uploader.add(wanted);
  showProgress();
}

/** @type {(button: string, input: string) => void} */
function offerPicker(button, input) {
  const picker = find(input, HTMLInputElement);
  find(button, HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    addFiles(picked(Array.from(picker.files ?? [])));
    picker.value = "";
  });
}

offerPicker("#choose", "#files");
offerPicker("#choose-folder", "#folder");
watchDrops(page, async (transfer) => {
  const contents = contentsOf(transfer);
  if (!contents.files.length) return open(contents, false);
  const files = await inEntries(contents);
  // Leaving would stop the uploads that are under way.
  if (files.length !== 1 || uploader.isBusy() || !(await passOn(contents))) addFiles(files);
});
receive((_first, all) => addFiles(all));
find("#stop", HTMLElement).addEventListener("click", () => {
  count.stopped += uploader.stop();
  showProgress();
  find("#choose-folder", HTMLElement).focus();
});
owners.refresh();
