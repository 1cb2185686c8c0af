// A sentence or a question that is not modal, so that a game in progress keeps its input.

import { make } from "./dom.js";
import { trp } from "./i18n.js";

/** @type {Promise<unknown> | undefined} */
let styled;
let dismiss = () => {};

/** @param {string} sentence */
export const tell = (sentence) => show(sentence, trp("a verb on a button", "Close"));

/** @param {string} question Resolves to whether the player agrees to leave. */
export const ask = (question) =>
  show(
    question,
    trp("a button: stay on this page", "Stay"),
    trp("a button: leave this page", "Leave"),
  );

/** @type {(words: string, no: string, yes?: string) => Promise<boolean>} */
async function show(words, no, yes) {
  styled ??= new Promise((resolve) => {
    const link = make("link", { rel: "stylesheet", href: "/static/css/prompt.css" });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
  await styled;
  dismiss();
  return new Promise((resolve) => {
    const box = make("div", { class: "page-prompt" }, make("p", { role: "alert" }, words));
    const listening = new AbortController();
    /** @param {boolean} agreed */
    function answer(agreed) {
      box.remove();
      listening.abort();
      resolve(agreed);
    }
    dismiss = () => answer(false);
    for (const label of yes ? [yes, no] : [no]) {
      const button = make("button", { type: "button", class: "button" }, label);
      button.addEventListener("click", () => answer(label === yes));
      box.append(button);
    }
    const { signal } = listening;
    addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), { signal });
    // Everything outside a modal dialog is inert.
    const dialog = document.querySelector("dialog[open]");
    dialog?.addEventListener("close", dismiss, { signal });
    (dialog ?? document.body).prepend(box);
  });
}
