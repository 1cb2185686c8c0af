// Takes a racer from a round's replay back to the race when their next round is about to begin.
import { find } from "/static/lib/dom.js";
import { connectRace } from "../client.js";
import { gameToPlay } from "../facts.js";

/** @type {string | null | undefined} Only a change is followed, so that Back can return here. */
let known;

connectRace(find("main", HTMLElement).dataset.race ?? "", (race) => {
  const game = gameToPlay(race);
  if (game && known !== undefined && game !== known) location.assign(`/race/${race.id}`);
  known = game;
});
