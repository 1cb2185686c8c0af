import { Connection } from "/static/lib/connection.js";
import { settings } from "./settings.js";
import { spellSize } from "./view.js";

/** The first few digs after a slip may have been aimed at the old board. */
const DIGS_TO_MOVE_ON = 5;

/** @typedef {{ room: string, address: string, size: string, marks: string }} Kept */

/**
 * Keeps a game open after a tap has replaced it, so that the tap can be taken back.
 * @param {{ readonly room: string }} client
 * @param {import("./scene.js").Scene} scene
 */
export function createPreviousGame(client, scene) {
  /** @type {Kept | null} */
  let kept = null;
  let digs = 0;

  function release() {
    if (kept) abandonIfUnchanged(kept);
    kept = null;
  }

  scene.watch(() => scene.game?.status === "won" && release());

  return {
    get isKept() {
      return kept !== null;
    },

    /** @param {import("./view.js").Size} size That of the game on show, which is the one kept. */
    keep(size) {
      const marks = scene.board.squares().map(scene.markAt).join("");
      kept = { room: client.room, address: location.pathname, size: spellSize(size), marks };
      digs = 0;
    },

    /** When a new game is refused, the kept one is on show again and needs no way back. */
    forgetIfCurrent() {
      if (kept?.room === client.room) kept = null;
    },

    countDig() {
      if (++digs >= DIGS_TO_MOVE_ON) release();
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
  const connection = new Connection(({ type, view }) => {
    if (type !== "snapshot") return;
    if (view.rows.join("") === marks) connection.send({ kind: "abandon" });
    connection.closeWhenConfirmed();
  });
  connection.connect(room);
}
