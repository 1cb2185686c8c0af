// Keeps Back, and other open tabs, from showing the games of a player who has signed out.
// Each history entry is stamped with the number of sign-outs that this browser had seen by then.

import { createSettings, forgetSettings } from "./settings.js";

const signOuts = () => createSettings("browser", { signOuts: 0 });

/** Call this once the server has confirmed a sign-out. */
export function noteSignOut() {
  const stored = signOuts();
  stored.change({ signOuts: stored.values.signOuts + 1 });
  history.replaceState({ signOuts: stored.values.signOuts }, "");
  // The New game dialogs remember the names that were typed for two at one screen.
  for (const link of document.querySelectorAll("[data-game]"))
    forgetSettings(`${link.getAttribute("data-game")}.game`);
}

/** Sends a page that was opened before the latest sign-out to the lobby. */
export function leaveAfterSignOut() {
  const openedAt = history.state?.signOuts ?? signOuts().values.signOuts;
  history.replaceState({ signOuts: openedAt }, "");
  function check() {
    if (history.state?.signOuts === signOuts().values.signOuts) return;
    document.body.hidden = true;
    history.replaceState(null, "", "/");
    location.reload();
  }
  check();
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  addEventListener("storage", ({ key }) => key === "sapper.browser" && check());
}
