/**
 * Settings kept in localStorage. A stored value of the wrong type is replaced by its default.
 * @template {Record<string, string | number | boolean>} Values
 * @param {string} name
 * @param {Values} defaults
 */
export function createSettings(name, defaults) {
  const key = `sapper.${name}`;
  /** @type {(() => void)[]} */
  const watchers = [];

  function stored() {
    try {
      const saved = Object.entries(JSON.parse(localStorage.getItem(key) ?? "{}"));
      return Object.fromEntries(
        saved.filter(([it, value]) => typeof value === typeof defaults[it]),
      );
    } catch {
      return {};
    }
  }

  const values = { ...defaults, ...stored() };

  /** @param {Partial<Values>} changes */
  function change(changes) {
    Object.assign(values, changes);
    try {
      localStorage.setItem(key, JSON.stringify({ ...stored(), ...changes }));
    } catch {
      // Storage is switched off or full: the setting lasts as long as the page.
    }
    for (const watcher of watchers) watcher();
  }

  return {
    /** @type {Readonly<Values>} */
    values,
    change,

    /** @param {() => void} watcher Called now, and after each change. */
    watch(watcher) {
      watchers.push(watcher);
      watcher();
    },

    /** @param {ParentNode} form Each control named after a setting shows it and changes it. */
    bind(form) {
      for (const control of form.querySelectorAll("input, select")) {
        if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement))
          continue;
        if (!(control.name in defaults)) continue;
        const box = control instanceof HTMLInputElement ? control : null;
        this.watch(() => {
          const value = values[control.name];
          if (box?.type === "checkbox") box.checked = Boolean(value);
          else if (box?.type === "radio") box.checked = box.value === String(value);
          else if (control.value !== String(value)) control.value = String(value);
        });
        control.addEventListener("input", () => {
          const typed = box?.type === "checkbox" ? box.checked : control.value;
          const value = typeof defaults[control.name] === "number" ? Number(typed) : typed;
          change(/** @type {Partial<Values>} */ ({ [control.name]: value }));
        });
      }
    },
  };
}

/** @param {string} name */
export function forgetSettings(name) {
  try {
    localStorage.removeItem(`sapper.${name}`);
  } catch {
    // Storage is switched off, so nothing was kept.
  }
}

export const DEFAULT_HOLD_MS = 380;

/** @type {{ scheme: "auto" | "light" | "dark", sound: boolean, hold_ms: number }} */
const siteDefaults = { scheme: "auto", sound: true, hold_ms: DEFAULT_HOLD_MS };

/** What every page shares. */
export const siteSettings = createSettings("site", siteDefaults);

/** How long a finger must rest on a square of any board to count as a hold. */
export const holdMs = () => Math.min(Math.max(siteSettings.values.hold_ms, 100), 600);
