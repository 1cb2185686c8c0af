import { Connection } from "/static/lib/connection.js";
import { settings } from "./settings.js";
import { spellSize } from "./view.js";

/** @import { Size } from "./messages.js" */
/** @import { Scene } from "./scene.js" */

/** The first few clicks after an accidental new game may have been aimed at the old board. */
const CLICKS_UNTIL_ABANDONED = 5;

/** @typedef {{ room: string, address: string, size: string, marks: string }} Kept */

/**
 * Keeps a game open after a tap has replaced it, so that the tap can be taken back.
 * @param {{ readonly room: string }} client
 * @param {Scene} scene
 */
export function createPreviousGame(client, scene) {
  /** @type {Kept | null} */
  let kept = null;
  let clicks = 0;

  function abandonKept() {
    if (kept) abandonIfUnchanged(kept);
    kept = null;
  }

  scene.watch(() => scene.game?.status === "won" && abandonKept());

  return {
    get isKept() {
      return kept !== null;
    },

    /** @param {Size} size That of the game on show, which is the one kept. */
    keep(size) {
      const marks = scene.board.squares().map(scene.markAt).join("");
      kept = { room: client.room, address: location.pathname, size: spellSize(size), marks };
      clicks = 0;
    },

    /** When a new game is refused, the kept one is on show again and needs no way back. */
    forgetIfCurrent() {
      if (kept?.room === client.room) kept = null;
    },

    countClick() {
      if (++clicks >= CLICKS_UNTIL_ABANDONED) abandonKept();
    },

    /**
     * Loads the kept game's page, so that no tap on the board on show can reach that game.
     * @param {() => Promise<unknown> | undefined} leave Ends the game on show.
     */
    async goBack(leave) {
      if (!kept) return;
      const { address, size } = kept;
      kept = null;
      await leave();
      settings.change({ size });
      location.replace(address);
    },
  };
}

/** @param {Kept} kept It stays open if it has been played on in another tab. */
function abandonIfUnchanged({ room, marks }) {
  const connection = new Connection((message) => {
    if (message.type !== "snapshot") return;
    const view = /** @type {import("./messages.js").View} */ (message.view);
    if (view.rows.join("") === marks) connection.send({ kind: "abandon" });
    connection.closeWhenConfirmed();
  });
  connection.connect(room);
}
