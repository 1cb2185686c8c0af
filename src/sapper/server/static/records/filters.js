// A change of filter loads its page at once, and the keyboard stays on the control that made it.

const KEY = "sapper.filter";

for (const form of document.querySelectorAll("form")) {
  form.addEventListener("change", ({ target }) => {
    // A date changes with each digit that is typed, so it waits for its button.
    if (target instanceof HTMLInputElement && target.type === "date") return;
    try {
      if (target instanceof Element) sessionStorage.setItem(KEY, target.id);
    } finally {
      form.requestSubmit();
    }
  });
}

const changed = document.getElementById(sessionStorage.getItem(KEY) ?? "");
changed?.closest("details")?.setAttribute("open", "");
changed?.focus({ preventScroll: true });
sessionStorage.removeItem(KEY);
