import { onSubmit, showFormError } from "/static/lib/dialogs.js";
import { find, make, setText } from "/static/lib/dom.js";
import { tr, trp } from "/static/lib/i18n.js";
import { isSecondPress } from "/static/lib/presses.js";
import { isRoundOn } from "./facts.js";
import { racerCount, racerName } from "./standings.js";

/** @import { Race, Racer } from "./messages.js" */

const SWITCHES = /** @type {const} */ (["locked", "listed", "host_races"]);

/** @param {Race} race */
const rivalsOf = ({ racers }) =>
  racers.flatMap(({ computer, left }) =>
    computer && computer !== "ghost" && !left ? [computer] : [],
  );

/**
 * Drives templates/race/host_controls.html, which also needs host_controls.css and standings.css.
 * Call `show` with every `Race` that arrives. While the host is away, a racer gets the Start button.
 * @param {import("./client.js").RaceClient} client
 * @returns {{ show: (race: Race) => void }}
 */
export function createHostControls(client) {
  const root = find("#host-controls", HTMLElement);
  /** @param {string} name */
  const part = (name) => find(`#host-${name}`, HTMLElement, root);
  /** @param {string} name */
  const dialog = (name) => find(`#host-${name}`, HTMLDialogElement, root);
  /** @param {string} name */
  const field = (name) => find(`[name=${name}]`, HTMLInputElement, root);
  const settings = dialog("settings");
  /** @type {Race} */
  let race;
  /** The seat that the dialog for renaming or removing is about. */
  let chosenSeat = 0;
  let shownRoster = "";
  let starting = false;
  /** Changes go one at a time, so that each builds on the answer to the one before. */
  let changes = Promise.resolve();
  let unanswered = 0;

  /** @param {() => Promise<string | null>} command */
  function change(command) {
    unanswered++;
    changes = changes.then(async () => {
      showFormError(settings, await command());
      unanswered--;
      showSwitches();
    });
  }

  /** @param {string | null} reason */
  function showStartError(reason) {
    setText(part("error"), reason ?? "");
    part("error").hidden = !reason;
  }

  function showSwitches() {
    if (unanswered > 0) return;
    const values = { ...race, host_races: race.seat !== null };
    for (const name of SWITCHES) field(name).checked = values[name];
  }

  /** @param {Racer} racer */
  function askName({ seat, name }) {
    chosenSeat = seat;
    field("name").value = name;
    dialog("renaming").showModal();
    field("name").select();
  }

  /** @param {Racer} racer A computer with no results can be added again, so it goes unasked. */
  function askToRemove({ seat, name, computer }) {
    if (isSecondPress()) return;
    if (computer && race.round === 0) return change(() => client.remove(seat));
    chosenSeat = seat;
    setText(part("removed"), name);
    dialog("removing").showModal();
  }

  /** @param {Racer} racer */
  function rosterRow(racer) {
    /** @type {(text: string, label: string, act: (racer: Racer) => void) => HTMLElement} */
    function button(text, label, act) {
      const attributes = { type: "button", class: "button quiet", "aria-label": label };
      const made = make("button", attributes, text);
      made.addEventListener("click", () => act(racer));
      return made;
    }
    const { name } = racer;
    const row = make("li", {}, racerName(racer, race));
    if (!racer.computer) row.append(button(tr("Rename"), tr("Rename {name}", { name }), askName));
    if (racer.seat !== race.host_seat && racer.computer !== "ghost")
      row.append(
        button(
          trp("take a racer out of the race", "Remove"),
          tr("Remove {name}", { name }),
          askToRemove,
        ),
      );
    return row;
  }

  /** Progress arrives several times a second, and must not replace a button as it is pressed. */
  function showRoster() {
    const roster = JSON.stringify([
      race.seat,
      race.racers.map((it) => [it.seat, it.name, it.left]),
    ]);
    if (roster === shownRoster) return;
    shownRoster = roster;
    const hadFocus = part("racers").contains(document.activeElement);
    setText(part("racers-title"), racerCount(race));
    part("racers").replaceChildren(...race.racers.map(rosterRow));
    if (hadFocus) part("racers-title").focus({ preventScroll: true });
  }

  /** @param {Race} latest */
  function show(latest) {
    if (latest.racers.length !== race?.racers.length || isRoundOn(latest)) showStartError(null);
    race = latest;
    const roundIsOn = isRoundOn(race);
    // A modal dialog inside a hidden element would leave the page inert.
    if (!race.is_host) for (const each of root.querySelectorAll("dialog")) each.close();
    if (!roundIsOn) dialog("ending").close();
    part("start").hidden = !race.can_start || roundIsOn || race.over;
    part("end").hidden = !race.is_host || !roundIsOn;
    part("finish").hidden = !race.is_host || race.status !== "finished" || race.over;
    if (part("finish").hidden) dialog("finishing").close();
    part("manage").hidden = !race.is_host;
    root.hidden = !race.is_host && part("start").hidden;
    setText(
      part("start"),
      race.rounds === 1
        ? tr("Start the race")
        : tr("Start round {round}", { round: race.round + 1 }),
    );
    if (!race.is_host) return;
    field("host_races").disabled = roundIsOn || race.over;
    part("rivals").hidden = roundIsOn || race.over;
    showSwitches();
    showRoster();
  }

  part("start").addEventListener("click", async () => {
    if (starting || isSecondPress()) return;
    starting = true;
    const refusal = await client.start();
    starting = false;
    showStartError(refusal);
  });
  for (const name of SWITCHES)
    field(name).addEventListener("change", () => {
      const { checked } = field(name);
      change(() => client.change({ [name]: checked }));
    });
  for (const button of part("rivals").querySelectorAll("button"))
    button.addEventListener("click", () =>
      change(() => client.change({ rivals: [...rivalsOf(race), button.dataset.pace ?? ""] })),
    );
  settings.addEventListener("close", () => showFormError(settings, null));
  onSubmit(dialog("ending"), () => client.endRound());
  onSubmit(dialog("finishing"), () => client.endRace());
  onSubmit(dialog("removing"), () => client.remove(chosenSeat));
  onSubmit(dialog("renaming"), (form) => client.rename(chosenSeat, String(form.get("name"))));

  return { show };
}
