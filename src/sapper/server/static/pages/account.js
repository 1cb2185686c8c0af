// Sends the account page's forms, and loads the page again to show what changed.
import { post, Refusal } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { createSettings } from "../lib/settings.js";
import { noteSignOut } from "../lib/sign_out.js";

const outcome = createSettings("account", { done: "" });
setText(find("#done", HTMLElement), outcome.values.done);
outcome.change({ done: "" });

for (const form of document.forms) {
  const formError = find(".form-error", HTMLElement, form);
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const fields = Object.fromEntries(new FormData(form));
    try {
      await post(form.action, form.closest("#forget") ? { confirmed: true } : fields);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      formError.textContent = error.message;
      formError.hidden = busy = false;
      return;
    }
    // A name last typed into an invitation may be someone else's by now.
    createSettings("friend", { player: "" }).change({ player: "" });
    if (form.id === "sign-out-form") noteSignOut();
    outcome.change({ done: form.dataset.done });
    location.replace("/account");
  });
}

for (const box of document.querySelectorAll(".show-typing input"))
  if (box instanceof HTMLInputElement && box.form) {
    const fields = [...box.form.querySelectorAll("[type=password]")];
    box.addEventListener("change", () => {
      for (const field of fields) field.setAttribute("type", box.checked ? "text" : "password");
    });
  }
