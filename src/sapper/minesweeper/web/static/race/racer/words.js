// The headings and the status sentence of a race's page.
import { tr, trp } from "/static/lib/i18n.js";
import { flagging, settings } from "../../settings.js";
import {
  entrants,
  hasGhost,
  isDone,
  isRoundOn,
  ownRacer,
  racesAlone,
  takesNewcomers,
} from "../facts.js";
import { minutesAndSeconds, ordinal, percent, raceTime, roundOfRounds } from "../standings.js";

/** @import { Scene } from "../../scene.js" */
/** @import { Race, Racer } from "../messages.js" */

const touchScreen = matchMedia("(pointer: coarse)");

/** @param {Race} race */
export function heading(race) {
  if (race.over) return tr("Final results");
  if (race.round === 0)
    return race.seat !== null || race.is_host ? tr("Waiting room") : tr("Join a race");
  if (isRoundOn(race)) return roundOfRounds(race);
  return tr("Round {round} of {rounds} is over", { round: race.round, rounds: race.rounds });
}

/** @type {(race: Race, now: number) => string} */
export function timeLeft({ starts_ms, ends_ms }, now) {
  if (starts_ms === null || ends_ms === null) return "";
  const seconds = Math.max(0, Math.ceil((ends_ms - Math.max(now, starts_ms)) / 1000));
  return trp("the time that remains", "{time} left", { time: minutesAndSeconds(seconds) });
}

/** @type {(race: Race, scene: Scene) => string} For a racer whose board is on show. */
export function boardSentence(race, scene) {
  const { game } = scene;
  if (game?.status === "won")
    return tr("You cleared the board in {time}!", { time: raceTime(game.elapsed_ms) });
  if (game?.status === "lost" && race.sudden_death && game.deaths)
    return tr("You hit a mine, so your round is over.");
  if (game?.status === "lost") return tr("You gave up this round.");
  if (game?.status !== "playing" || !isRoundOn(race)) return tr("This round is over for you.");
  if (scene.frozen) return tr("You hit a mine. Wait five seconds, then go on.");
  const pans = touchScreen.matches && scene.scroller.dataset.more;
  return pans
    ? `${howToPlay()} ${tr("Drag to see more.")}`
    : `${tr("Clear the board.")} ${howToPlay()}`;
}

function howToPlay() {
  if (settings.values.nf) return tr("NF mode allows no flags.");
  if (touchScreen.matches)
    return flagging() ? tr("Tap to flag, hold to dig.") : tr("Tap to dig, hold to flag.");
  return flagging() ? tr("Choose Dig to open squares.") : tr("Right-click to flag a mine.");
}

/** @param {Race} race For anyone who has no board to play. */
export function roomSentence(race) {
  const own = ownRacer(race);
  if (race.removed) return tr("The host has removed you from this race. You can still watch.");
  if (race.over) return `${finalResult(race, own)} ${afterTheRace(race)}`;
  if (!own && !race.is_host) return visitorSentence(race);
  if (isRoundOn(race)) return own ? waitingSentence(race, own) : hostSentence(race);
  if (race.round === 0) return waitingRoomSentence(race);
  const step = nextRoundSentence(race);
  if (!own?.place) return step;
  const isShared = race.racers.some((racer) => racer !== own && racer.place === own.place);
  const place = { ordinal: ordinal(own.place), racers: entrants(race).length };
  const result = isShared
    ? tr("You came joint {ordinal} of {racers}.", place)
    : tr("You came {ordinal} of {racers}.", place);
  return `${result} ${step}`;
}

/** @param {Race} race */
function nextRoundSentence(race) {
  const { is_host, can_start } = race;
  const round = race.round + 1;
  if (is_host && race.racers.filter(({ left }) => !left).length < 2)
    return tr("A round needs two racers. Invite someone, add a rival, or end the race.");
  if (is_host && racesAlone(race)) return tr("Start round {round} when you are ready.", { round });
  if (is_host) return tr("Start round {round} when everyone is ready.", { round });
  return can_start
    ? tr("The host is away, so you can start round {round}.", { round })
    : tr("Wait here for the host to start round {round}.", { round });
}

/** @param {Race} race */
function waitingRoomSentence(race) {
  if (!race.is_host && race.can_start) return nextRoundSentence(race);
  if (!race.is_host) return tr("You are in. Wait here for the host to start the race.");
  if (racesAlone(race)) return tr("Start the race when you are ready.");
  if (race.racers.length > 1) return tr("Start the race when everyone is here.");
  if (race.locked)
    return tr("The door is locked. Open it under Manage, or add a computer rival there.");
  return tr("Share the link or the code, or add a computer rival under Manage.");
}

/** @param {Race} race */
function visitorSentence(race) {
  if (hasGhost(race)) return tr("This is one player’s race against a ghost. You can watch.");
  if (race.round === race.rounds) return tr("The last round has begun. You can watch it here.");
  if (!takesNewcomers(race)) return tr("The host has locked this race. You can watch it here.");
  if (race.round === 0) return tr("Give your name to join. You need no account.");
  return tr("This race has begun. Give your name to join from round {round}, or just watch.", {
    round: race.round + 1,
  });
}

/** @param {Race} race */
function hostSentence({ status }) {
  return status === "countdown"
    ? tr("The round is about to begin.")
    : tr("The round ends when everyone is done, when the time is up, or when you end it.");
}

/** @type {(race: Race, own: Racer) => string} */
function waitingSentence(race, own) {
  if (!isDone(own))
    return race.round < race.rounds
      ? tr("You are in. Wait here, and you will race from round {round}.", {
          round: race.round + 1,
        })
      : tr("The last round began without you. You can watch it here.");
  const result =
    own.time_ms === null
      ? tr("Your round ended at {percent}.", { percent: percent(own.progress) })
      : tr("You cleared the board in {time}.", { time: raceTime(own.time_ms) });
  const step = race.is_host
    ? tr("Wait for the others to finish, or end the round.")
    : tr("Wait for the others to finish.");
  return `${result} ${step}`;
}

/** @type {(race: Race, own: Racer | undefined) => string} */
function finalResult({ racers }, own) {
  if (!own) return tr("This race is over.");
  const isShared = racers.some((racer) => racer !== own && racer.standing === own.standing);
  const place = { ordinal: ordinal(own.standing), racers: racers.length };
  if (isShared) return tr("You finished joint {ordinal} of {racers}.", place);
  return own.standing === 1
    ? tr("You won the race!")
    : tr("You finished {ordinal} of {racers}.", place);
}

/** @param {Race} race */
function afterTheRace({ next_race, can_start, seat }) {
  if (next_race) return tr("The next race has been made, and you can go to it.");
  if (can_start) return tr("Watch the replay, or race again.");
  return seat === null
    ? tr("Watch the replay, or make a race of your own.")
    : tr("Stay here, and you will follow if the host races again.");
}
