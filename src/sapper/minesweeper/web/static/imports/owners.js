// The players that the files name, and the buttons that say which of them is you.
import { get, post, Refusal } from "/static/lib/api.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trn, trp } from "/static/lib/i18n.js";

/** @import { NameInFiles } from "../messages.js" */
/** @typedef {"claim" | "disown"} Change */
/** @typedef {{ id?: string, name?: string }} Which */

const section = find("#owners", HTMLElement);
const list = find("#names", HTMLElement);
const status = find("#changed", HTMLElement);
const disownAll = find("#disown-all", HTMLElement);

/** @type {(how: Change, games: number) => string} */
function describeChange(how, games) {
  if (games === 0) return tr("No game in your history has changed.");
  if (how === "claim") {
    return trn("{count} game joined your history.", "{count} games joined your history.", games);
  }
  return trn("{count} game left your history.", "{count} games left your history.", games);
}

/** @type {(button: HTMLElement, enabled: boolean) => void} It keeps the focus either way. */
const enable = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/**
 * @param {{ isBusy: () => boolean, settled: () => Promise<unknown> }} uploader
 * @param {(how: Change, which: Which) => void} onChange
 */
export function createOwners(uploader, onChange) {
  /** @type {Map<string, ReturnType<typeof addRow>>} */
  const rows = new Map();
  let queue = Promise.resolve();

  /** @type {(how: Change, which: Which) => Promise<void>} */
  async function send(how, which) {
    setText(status, tr("Saving…"));
    try {
      const overlaps = uploader.isBusy() && !which.id;
      let { games } = await post(`/api/replays/${how}`, which);
      if (overlaps) {
        // Batches that were already on their way went by the old choice.
        await uploader.settled();
        games += (await post(`/api/replays/${how}`, which)).games;
      }
      onChange(how, which);
      await draw();
      setText(status, describeChange(how, games));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(status, error.message);
    }
  }

  /** @type {(task: () => Promise<void>) => Promise<void>} */
  function inTurn(task) {
    queue = queue.then(task, task);
    return queue;
  }

  /** @type {(button: HTMLElement, how: Change, which: Which) => void} */
  function onPress(button, how, which) {
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      enable(button, false);
      inTurn(() => send(how, which)).then(() => inTurn(draw));
    });
  }

  /** @param {string} name */
  function addRow(name) {
    const title = name || tr("Files with no name");
    /** @param {string} label */
    const button = (label) =>
      make("button", { class: "button", "aria-label": `${label}: ${title}` }, label);
    const [claim, disown] = [
      button(trp("these games belong to me", "These are mine")),
      button(trp("these games do not belong to me", "Not mine")),
    ];
    onPress(claim, "claim", { name });
    onPress(disown, "disown", { name });
    const [counts, note] = [make("span"), make("span", { class: "soft" })];
    const heading = make("strong", {}, make("bdi", {}, title));
    const words = make("div", { class: "file-words" }, heading, counts, note);
    const line = make("li", {}, words, make("div", { class: "file-actions" }, claim, disown));
    list.append(line);
    return { line, counts, note, claim, disown };
  }

  async function draw() {
    /** @type {NameInFiles[]} */
    const names = await get("/api/replays/names");
    for (const [name, row] of rows) row.line.hidden = !names.some((it) => it.name === name);
    for (const { name, claimed, watched, remembered } of names) {
      const row = rows.get(name) ?? addRow(name);
      rows.set(name, row);
      setText(
        row.counts,
        tr("In your history: {claimed}. Only watched: {watched}.", { claimed, watched }),
      );
      setText(row.note, remembered ? tr("New files with this name join your history.") : "");
      enable(row.claim, watched > 0 || (name !== "" && !remembered));
      enable(row.disown, claimed > 0 || remembered);
    }
    enable(
      disownAll,
      names.some((it) => it.claimed > 0),
    );
    section.hidden = names.length === 0;
  }

  disownAll.addEventListener("click", () => {
    if (disownAll.getAttribute("aria-disabled") !== "true")
      find("#disowning", HTMLDialogElement).showModal();
  });
  find("#disown-confirmed", HTMLElement).addEventListener("click", () => {
    enable(disownAll, false);
    inTurn(() => send("disown", {})).then(() => inTurn(draw));
  });
  return {
    /** @type {(how: Change, which: Which) => Promise<void>} */
    change: (how, which) => inTurn(() => send(how, which)),
    refresh: () => inTurn(draw),
  };
}
