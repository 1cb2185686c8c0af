import { find } from "/static/lib/dom.js";
import { createRoomClient } from "/static/lib/room_client.js";
import { watchBoardSettings } from "../../board_settings.js";
import { watchControls } from "../../controls.js";
import { recordPath } from "../../pointer_recorder.js";
import { createScene } from "../../scene.js";

/** @import { Command } from "../../messages.js" */
/** @import { Scene } from "../../scene.js" */

/**
 * The racer's own game of Minesweeper, one round after another. It can only be played or given up.
 * @param {HTMLElement} page
 * @param {(notice: string) => void} showNotice Shows a notice, or with "" takes it away.
 */
export function createGame(page, showNotice) {
  const boardFrame = find(".board-frame", HTMLElement, page);
  /** @type {Scene} */
  const scene = createScene(find(".stage", HTMLElement, page), () => client.now());
  const { animate, onIdle } = scene;
  const client = createRoomClient("minesweeper", { draw, animate, onIdle });
  let followed = "";
  /** Whether the scene holds the followed game's real board, which is sent when the round begins. */
  let dealt = false;

  const isLive = () => dealt && scene.yours && scene.game?.status === "playing";

  /** @type {Scene["draw"]} */
  function draw(snapshot) {
    const wasDealt = dealt;
    dealt = snapshot.view.concealed !== "board";
    boardFrame.classList.remove("stale");
    scene.draw(snapshot);
    if (dealt && !wasDealt) goToOpening();
  }

  /** On a board that pans, the opening could otherwise be out of sight. */
  function goToOpening() {
    const blanks = scene.board.squares().filter((square) => scene.markAt(square) === "0");
    const middle = blanks[blanks.length >> 1];
    if (!middle) return;
    scene.board.cursor = middle;
    scene.board.cell(middle).scrollIntoView({ block: "center", inline: "center" });
  }

  /** @param {Command} command */
  async function send(command) {
    showNotice("");
    const refusal = await client.send(command);
    // Clicks that were on their way when the game stopped are refused, which needs no notice.
    if (refusal && isLive() && !scene.frozen) showNotice(refusal);
  }

  watchControls(
    scene,
    {
      get live() {
        return isLive();
      },
      click: (kind, square) => send({ kind, square }),
      mark: (square, mark) =>
        scene.showPendingMark(square, mark, send({ kind: "mark", square, mark })),
    },
    showNotice,
  );
  watchBoardSettings(page, scene);
  recordPath(client, scene);
  find("#face", HTMLElement, page).inert = true;

  return {
    scene,
    isDealt: () => dealt,
    isLive,
    giveUp: () => client.send({ kind: "give_up" }),

    /** @param {string} id The last game's board is hidden until this one's is drawn. */
    follow(id) {
      if (id === followed) return;
      followed = id;
      dealt = false;
      boardFrame.classList.add("stale");
      scene.clearPendingMarks();
      client.follow({ id, address: location.pathname });
    },
  };
}
