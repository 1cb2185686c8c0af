// What the page that makes a race passes on to the race's own page.
import { createSettings } from "/static/lib/settings.js";

/** The name that the player last typed, here or for a game with a friend. */
export const ownName = createSettings("friend", { player: "" });

/** After this fragment the race's page starts the first round, so that loading costs no countdown. */
export const START_AT_ONCE = "#start";
