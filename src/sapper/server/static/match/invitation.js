// The three dialogs of an invitation: making it, passing it on, and accepting it.

import { post, Refusal } from "../lib/api.js";
import { copy, onSubmit, showFormError } from "../lib/dialogs.js";
import { find, setText } from "../lib/dom.js";
import { LANGUAGE, tr } from "../lib/i18n.js";
import { createSettings } from "../lib/settings.js";

/** @import { Invitation } from "../lib/bodies.js" */
/** @import { RoomClient } from "../lib/room_client.js" */

const INCREMENT_SECONDS = 3;

const choices = createSettings("friend", { player: "", clock: 0, claim: 120 });

/**
 * @param {HTMLDialogElement} dialog
 * @param {import("./match.js").StartGame} start
 */
export function wireFriendDialog(dialog, start) {
  choices.bind(dialog);
  onSubmit(dialog, (form) => {
    const seconds = Number(form.get("clock"));
    const clock = seconds ? { clock_seconds: seconds, increment_seconds: INCREMENT_SECONDS } : {};
    const claim = Number(form.get("claim")) || undefined;
    const seats = [{ name: choices.values.player }, { friend: true }];
    return start(form, seats, { ...clock, claim_seconds: claim });
  });
}

/** @type {(dialog: HTMLDialogElement, client: RoomClient) => void} */
export function wireAcceptDialog(dialog, client) {
  choices.bind(dialog);
  onSubmit(dialog, async () => {
    try {
      const seated = await post(`/api/games/${client.room}/accept`, {
        name: choices.values.player,
      });
      // The open socket may be older than the cookie that holds the seat.
      return await client.follow(seated);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  });
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {(room: string) => Promise<void>} Opens the dialog with a room's link and codes.
 */
export function wireInviteDialog(dialog) {
  const link = find("#invite-link", HTMLInputElement, dialog);
  const copied = find("#invite-copied", HTMLElement, dialog);
  const details = find(".match-sharing", HTMLElement, dialog);
  link.addEventListener("click", () => link.select());
  find("#invite-copy", HTMLButtonElement, dialog).addEventListener("click", async () => {
    setText(
      copied,
      (await copy(link)) ? tr("Copied.") : tr("The link is selected: copy it from there."),
    );
  });

  /** @param {Invitation} invitation */
  function fill({ link: address, qr, code, join, other_links, reach, command }) {
    link.value = address;
    find(".match-qr", HTMLImageElement, dialog).src = qr;
    const others = new Intl.ListFormat(LANGUAGE, { type: "disjunction" }).format(other_links);
    const texts = { code, join, command, others };
    for (const [part, text] of Object.entries(texts))
      setText(find(`#invite-${part}`, HTMLElement, dialog), text);
    find("#invite-more", HTMLElement, dialog).hidden = other_links.length === 0;
    for (const part of dialog.querySelectorAll("[data-reach]"))
      part.toggleAttribute("hidden", !part.getAttribute("data-reach")?.includes(reach));
    details.hidden = false;
  }

  return async (room) => {
    details.hidden = true;
    setText(copied, "");
    showFormError(dialog, null);
    if (!dialog.open) dialog.showModal();
    const answer = await fetch(`/api/games/${room}/invitation`)
      .then((response) => response.json())
      .catch(() => ({ error: tr("The server did not answer. Close this, and try again.") }));
    if (answer.error) showFormError(dialog, answer.error);
    else fill(answer);
  };
}
