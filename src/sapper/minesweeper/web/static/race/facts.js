// What follows from a race's message, for the one who received it.

/** @import { Race, Racer } from "./messages.js" */

/** @param {Race} race */
export const ownRacer = (race) => race.racers.find(({ seat }) => seat === race.seat);

/** @param {Race} race */
export const isRoundOn = ({ status }) => status === "countdown" || status === "running";

/** @param {Racer} racer */
export const isDone = ({ status }) => status === "cleared" || status === "out";

/** @param {Race} race Those who have a game in the latest round. */
export const entrants = (race) => race.racers.filter(({ status }) => status !== "waiting");

/** @param {Race} race The racers who are not computers, and have not left. */
export const people = (race) => race.racers.filter(({ computer, left }) => !computer && !left);

/** @param {Race} race Whether the viewer races only computers. */
export const racesAlone = (race) =>
  race.seat !== null &&
  people(race).length === 1 &&
  race.racers.some(({ computer, left }) => computer && !left);

/** @param {Race} race */
export const hasGhost = (race) => race.racers.some(({ computer }) => computer === "ghost");

/** @param {Race} race */
export const takesNewcomers = (race) =>
  !race.locked && !race.over && !hasGhost(race) && race.round < race.rounds;

/** @param {Race} race The id of the viewer's game, for as long as there is something to play in it. */
export function gameToPlay(race) {
  const own = ownRacer(race);
  return own && !isDone(own) && isRoundOn(race) ? race.game : null;
}
