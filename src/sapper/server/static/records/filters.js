// A change of filter loads its page at once, and the keyboard stays on the control that made it.

const KEY = "sapper.filter";

for (const form of document.querySelectorAll("form")) {
  form.addEventListener("change", ({ target }) => {
    try {
      if (target instanceof Element) sessionStorage.setItem(KEY, target.id);
    } finally {
      form.requestSubmit();
    }
  });
}

document.getElementById(sessionStorage.getItem(KEY) ?? "")?.focus({ preventScroll: true });
sessionStorage.removeItem(KEY);
