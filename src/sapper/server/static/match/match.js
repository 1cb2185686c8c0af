// Everything that a two-seat game has besides its board: a friend, clocks, resigning and rematches.
// controller.js mounts it on the macros of templates/match.html.

import { onSubmit } from "../lib/dialogs.js";
import { find, setText } from "../lib/dom.js";
import { tr } from "../lib/i18n.js";
import { isSecondPress } from "../lib/presses.js";
import { wireAcceptDialog, wireFriendDialog, wireInviteDialog } from "./invitation.js";
import { guardLeaving } from "./leaving.js";
import { paintPanel } from "./panel.js";
import { createWords, describeEnding } from "./words.js";

/** @import { SeatRequest, MatchTerms } from "../lib/bodies.js" */
/** @import { MatchState, RoomClient } from "../lib/room_client.js" */
/** @typedef {(form: FormData, seats: SeatRequest[], terms?: MatchTerms) => Promise<string | null>} StartGame */

const TICK_MS = 200;

/** @type {Record<string, string>} What the panel's buttons send. */
const COMMANDS = {
  cancel: "resign",
  claim: "claim_win",
  "call-off": "claim_win",
  rematch: "offer_rematch",
  agree: "offer_rematch",
  decline: "decline_rematch",
  withdraw: "decline_rematch",
};

/**
 * @param {RoomClient} client
 * @param {object} game
 * @param {StartGame} game.startGame
 * @param {() => void} game.leave Called before the page moves to another game.
 * @param {(reason: string) => void} game.showRefusal
 */
export function mountMatch(client, { startGame, leave, showRefusal }) {
  const title = document.title;
  const panel = find("#match", HTMLElement);
  const resignButton = find("#resign", HTMLButtonElement);
  const friendDialog = find("#friend", HTMLDialogElement);
  const inviteDialog = find("#invite", HTMLDialogElement);
  const acceptDialog = find("#accept", HTMLDialogElement);
  const resignation = find("#resignation", HTMLDialogElement);
  const leaving = find("#leaving", HTMLDialogElement);
  const showInvitation = wireInviteDialog(inviteDialog);
  /** @type {{ room: string, matchState: MatchState } | null} */
  let seen = null;
  /** @type {number | undefined} The seat, fixed when the dialog opens, since the turn may pass meanwhile. */
  let resigning;

  function paint() {
    const { matchState } = client;
    if (!matchState) return;
    const { match, yours } = matchState;
    const words = createWords(matchState);
    panel.hidden = !match.friends;
    resignButton.disabled = !yours.length || match.result !== null || match.open_seat !== null;
    const headline = match.friends ? words.headline() : "";
    const wanted = headline ? `${headline} · ${title}` : title;
    if (document.title !== wanted) document.title = wanted;
    if (match.friends) paintPanel(panel, matchState, words, client.now());
    // A move can change what this dialog must say while it is open.
    setText(find("#leaving-outcome", HTMLElement), words.leaving());
  }

  function inTimedGame() {
    if (!client.matchState?.yours.length) return false;
    const { friends, clock, open_seat, result } = client.matchState.match;
    return friends && clock !== null && open_seat === null && result === null;
  }

  /** @param {MatchState} matchState */
  function invite(matchState) {
    if (matchState.yours.length) return void showInvitation(client.room);
    const host = matchState.seats.find(({ name }) => name)?.name ?? tr("A friend");
    setText(find("#accept-host", HTMLElement), host);
    setText(find("#accept-terms", HTMLElement), createWords(matchState).terms());
    if (!acceptDialog.open) acceptDialog.showModal();
  }

  function follow() {
    const next = client.matchState?.match.rematch;
    if (!next) return;
    leave();
    client.follow(next);
  }

  /** @param {MatchState} matchState */
  function onMatchChange(matchState) {
    const before = seen?.room === client.room ? seen.matchState.match : null;
    const { open_seat, result, rematch } = matchState.match;
    seen = { room: client.room, matchState };
    paint();
    if (result) {
      resignation.close();
      leaving.close();
    }
    if (result || open_seat === null) {
      inviteDialog.close();
      acceptDialog.close();
    } else if (!before) invite(matchState);
    // Someone who opens an old game came to see that one, and is only offered the next.
    if (rematch && before && !before.rematch) follow();
  }

  panel.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-action]") : null;
    const action = button?.getAttribute("data-action");
    // The second half of a double click would land on the button that undoes the first.
    if (!action || !client.matchState || isSecondPress()) return;
    if (action === "follow") return follow();
    if (!(action in COMMANDS)) return invite(client.matchState);
    const refusal = await client.send({ kind: COMMANDS[action] });
    if (refusal) showRefusal(refusal);
  });

  resignButton.addEventListener("click", () => {
    if (!client.matchState) return;
    const { match, yours } = client.matchState;
    const loser = yours.length > 1 ? (match.turn ?? 0) : (yours[0] ?? 0);
    resigning = yours.length > 1 ? loser : undefined;
    const outcome = createWords(client.matchState).resigning(loser);
    setText(find("#resignation-outcome", HTMLElement), outcome);
    resignation.showModal();
  });

  onSubmit(resignation, () => client.send({ kind: "resign", seat: resigning }));
  guardLeaving(leaving, inTimedGame);
  wireAcceptDialog(acceptDialog, client);
  wireFriendDialog(friendDialog, startGame);
  client.watch(onMatchChange);
  setInterval(paint, TICK_MS);

  return {
    /**
     * Gives a page with no game its first one. The lobby's `?friend` asks for an invitation instead.
     * @param {() => void} playComputer
     */
    openFirstGame(playComputer) {
      const fallBack = () => client.room || playComputer();
      if (!new URLSearchParams(location.search).has("friend")) return void fallBack();
      friendDialog.addEventListener("close", fallBack, { once: true });
      friendDialog.showModal();
    },

    /** Whether the seats are two different people's. */
    isBetweenFriends: () => client.matchState?.match.friends ?? false,
    hasOpenSeat: () => typeof client.matchState?.match.open_seat === "number",
    isCancelled: () => client.matchState?.match.result?.reason === "cancelled",

    /** What to say in place of the game's own status, which knows only its board. Often empty. */
    status() {
      const { matchState } = client;
      if (!matchState) return "";
      const { match } = matchState;
      if (match.result || match.open_seat === null) return describeEnding(match, matchState);
      return matchState.yours.length
        ? tr("Waiting for a friend to join…")
        : tr("You are invited to play.");
    },
  };
}
