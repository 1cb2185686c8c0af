// The headings and the status sentence of a race's page.
import { counted } from "/static/lib/words.js";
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
import { ordinal, percent, raceTime } from "../standings.js";

/** @import { Scene } from "../../scene.js" */
/** @import { Race, Racer } from "../messages.js" */

const touchScreen = matchMedia("(pointer: coarse)");

/** @param {Race} race */
export function heading(race) {
  if (race.over) return "Final results";
  if (race.round === 0) return race.seat !== null || race.is_host ? "Waiting room" : "Join a race";
  const round = `Round ${race.round} of ${race.rounds}`;
  return isRoundOn(race) ? round : `${round} is over`;
}

/** @param {Race} race What follows the level's title, which the template holds. */
export function rulesInBrief({ level, size, rounds, sudden_death }) {
  const mine = sudden_death ? "A mine ends your round" : "A mine costs 5 seconds";
  return [level ? "" : size, counted(rounds, "round"), mine].join(" · ");
}

/** @type {(race: Race, now: number) => string} */
export function timeLeft({ starts_ms, ends_ms }, now) {
  if (starts_ms === null || ends_ms === null) return "";
  const seconds = Math.max(0, Math.ceil((ends_ms - Math.max(now, starts_ms)) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** @type {(race: Race, scene: Scene) => string} For a racer whose board is on show. */
export function boardSentence(race, scene) {
  const { game } = scene;
  if (game?.status === "won") return `You cleared the board in ${raceTime(game.elapsed_ms)}!`;
  if (game?.status === "lost" && race.sudden_death && game.deaths)
    return "You hit a mine, so your round is over.";
  if (game?.status === "lost") return "You gave up this round.";
  if (game?.status !== "playing" || !isRoundOn(race)) return "This round is over for you.";
  if (scene.frozen) return "You hit a mine. Wait five seconds, then go on.";
  const pans = touchScreen.matches && scene.scroller.dataset.more;
  return pans ? `${howToPlay()} Drag to see more.` : `Clear the board. ${howToPlay()}`;
}

function howToPlay() {
  if (settings.values.nf) return "NF mode allows no flags.";
  if (touchScreen.matches)
    return flagging() ? "Tap to flag, hold to dig." : "Tap to dig, hold to flag.";
  return flagging() ? "Choose Dig to open squares." : "Right-click to flag a mine.";
}

/** @param {Race} race For anyone who has no board to play. */
export function roomSentence(race) {
  const own = ownRacer(race);
  if (race.removed) return "The host has removed you from this race. You can still watch.";
  if (race.over) return `${finalResult(race, own)} ${afterTheRace(race)}`;
  if (!own && !race.is_host) return visitorSentence(race);
  if (isRoundOn(race)) return own ? waitingSentence(race, own) : hostSentence(race);
  if (race.round === 0) return waitingRoomSentence(race);
  const step = nextRoundSentence(race);
  if (!own?.place) return step;
  const isShared = race.racers.some((racer) => racer !== own && racer.place === own.place);
  const place = `${ordinal(own.place)} of ${entrants(race).length}`;
  return isShared ? `You came joint ${place}. ${step}` : `You came ${place}. ${step}`;
}

/** @param {Race} race */
function nextRoundSentence(race) {
  const { round, is_host, can_start } = race;
  if (is_host && racesAlone(race)) return `Start round ${round + 1} when you are ready.`;
  if (is_host) return `Start round ${round + 1} when everyone is ready.`;
  return can_start
    ? `The host is away, so you can start round ${round + 1}.`
    : `Wait here for the host to start round ${round + 1}.`;
}

/** @param {Race} race */
function waitingRoomSentence(race) {
  if (!race.is_host && race.can_start) return nextRoundSentence(race);
  if (!race.is_host) return "You are in. Wait here for the host to start the race.";
  if (racesAlone(race)) return "Start the race when you are ready.";
  if (race.racers.length > 1) return "Start the race when everyone is here.";
  if (race.locked)
    return "The door is locked. Open it under Manage, or add a computer rival there.";
  return "Share the link or the code, or add a computer rival under Manage.";
}

/** @param {Race} race */
function visitorSentence(race) {
  if (hasGhost(race)) return "This is one player’s race against a ghost. You can watch.";
  if (race.round === race.rounds) return "The last round has begun. You can watch it here.";
  if (!takesNewcomers(race)) return "The host has locked this race. You can watch it here.";
  if (race.round === 0) return "Give your name to join. You need no account.";
  return `This race has begun. Give your name to join from round ${race.round + 1}, or just watch.`;
}

/** @param {Race} race */
function hostSentence({ status }) {
  return status === "countdown"
    ? "The round is about to begin."
    : "The round ends when everyone is done, when the time is up, or when you end it.";
}

/** @type {(race: Race, own: Racer) => string} */
function waitingSentence(race, own) {
  if (!isDone(own))
    return race.round < race.rounds
      ? `You are in. Wait here, and you will race from round ${race.round + 1}.`
      : "The last round began without you. You can watch it here.";
  const result =
    own.time_ms === null
      ? `Your round ended at ${percent(own.progress)}.`
      : `You cleared the board in ${raceTime(own.time_ms)}.`;
  const step = race.is_host
    ? "Wait for the others to finish, or end the round."
    : "Wait for the others to finish.";
  return `${result} ${step}`;
}

/** @type {(race: Race, own: Racer | undefined) => string} */
function finalResult({ racers }, own) {
  if (!own) return "This race is over.";
  const isShared = racers.some((racer) => racer !== own && racer.standing === own.standing);
  const place = `${ordinal(own.standing)} of ${racers.length}`;
  if (isShared) return `You finished joint ${place}.`;
  return own.standing === 1 ? "You won the race!" : `You finished ${place}.`;
}

/** @param {Race} race */
function afterTheRace({ next_race, can_start, seat }) {
  if (next_race) return "The next race has been made, and you can go to it.";
  if (can_start) return "Watch the replay, or race again.";
  return seat === null
    ? "Watch the replay, or make a race of your own."
    : "Stay here, and you will follow if the host races again.";
}
