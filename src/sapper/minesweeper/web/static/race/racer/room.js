import { onSubmit } from "/static/lib/dialogs.js";
import { find, make, setText } from "/static/lib/dom.js";
import { isRoundOn, people, racesAlone, takesNewcomers } from "../facts.js";
import { createHostControls } from "../host_controls.js";
import { podium, racerCount, racerName, roundTable, standingsTable } from "../standings.js";
import { ownName } from "./arrival.js";
import { createInvitation } from "./invitation.js";
import { createProgressList } from "./progress_list.js";
import { timeLeft } from "./words.js";

/** @import { RaceClient } from "../client.js" */
/** @import { Race } from "../messages.js" */

/**
 * The screen of anyone who has no board to play: joining, waiting, watching and the results.
 * @param {HTMLElement} page
 * @param {RaceClient} client
 */
export function createRoom(page, client) {
  const element = find("#room", HTMLElement, page);
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, element);
  const hostControls = createHostControls(client);
  const showInvitation = createInvitation(client.id);
  const showProgress = createProgressList(part(".progress-list"));
  let isBusy = false;
  let drawn = "";
  /** A refusal stays only until the race moves on, or the viewer joins or leaves it. */
  let stage = "";

  /** @param {() => Promise<string | null>} command It is dropped while another is on its way. */
  async function run(command) {
    if (isBusy) return;
    isBusy = true;
    showRefusal(await command());
    isBusy = false;
  }

  /** @param {string | null} reason */
  function showRefusal(reason) {
    part("#refusal").textContent = reason;
    part("#refusal").hidden = !reason;
  }

  ownName.bind(part("#join"));
  part("#join").addEventListener("submit", (event) => {
    event.preventDefault();
    run(() => client.join(ownName.values.player));
  });
  part("#start").addEventListener("click", () => run(client.start));
  part("#again").addEventListener("click", () => run(client.again));
  onSubmit(find("#leaving", HTMLDialogElement, page), client.leave);

  /** @param {Race} race */
  function showParts(race) {
    const [isRacer, roundIsOn] = [race.seat !== null, isRoundOn(race)];
    const isMember = isRacer || race.is_host;
    const hasResults = race.results.length > 0;
    const shown = {
      "#join": !isMember && !race.removed && takesNewcomers(race),
      "#podium": race.over,
      "#again": race.over && race.can_start && !race.next_race,
      "#start": race.can_start && !race.is_host && !roundIsOn && !race.over,
      "#next-race": race.next_race !== null && !race.removed,
      "#replay": hasResults && !roundIsOn,
      "#csv": race.over,
      "#live": roundIsOn,
      "#round-results": hasResults && !roundIsOn,
      "#standings": hasResults && race.rounds > 1,
      "#roster": race.round === 0,
      "#leave": isRacer && !race.over && (!race.is_host || people(race).length > 1),
      "#new-race": race.over || race.removed,
    };
    for (const [selector, isShown] of Object.entries(shown))
      part(selector).toggleAttribute("hidden", !isShown);
    part("#projector").classList.toggle("quiet", isRacer || !race.is_host);
    const invites = race.round === 0 ? isMember : race.is_host && !racesAlone(race);
    showInvitation(invites && takesNewcomers(race));
    part("#replay").setAttribute("href", `/race/${race.id}/replay?round=${race.results.length}`);
    part("#next-race").setAttribute("href", `/race/${race.next_race ?? ""}`);
  }

  /** @param {Race} race Progress alone redraws nothing, or a screen reader would lose its place. */
  function showTables(race) {
    const names = race.racers.map(({ seat, name }) => [seat, name]);
    const key = JSON.stringify([race.seat, race.results.length, race.over, names]);
    if (key === drawn) return;
    drawn = key;
    setText(part("#roster h2"), racerCount(race));
    const items = race.racers.map((racer) => make("li", {}, racerName(racer, race)));
    part("#roster ul").replaceChildren(...items);
    if (race.results.length === 0) return;
    part("#round-results").replaceChildren(roundTable(race));
    part("#standings").replaceChildren(standingsTable(race));
    part("#podium").replaceChildren(podium(race));
  }

  return {
    element,
    start: () => run(client.start),

    /** @param {Race} race */
    show(race) {
      const latestStage = JSON.stringify([race.round, race.status, race.seat]);
      if (latestStage !== stage) showRefusal(null);
      stage = latestStage;
      hostControls.show(race);
      showParts(race);
      showTables(race);
      if (!isRoundOn(race)) return;
      showProgress(race);
      setText(part("#live [role=timer]"), timeLeft(race, client.now()));
    },
  };
}
