import { announce } from "/static/lib/announce.js";
import { onSubmit } from "/static/lib/dialogs.js";
import { find, setText } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";
import { play } from "/static/lib/sound.js";
import { settings } from "../../settings.js";
import { entrants, gameToPlay, isRoundOn, ownRacer } from "../facts.js";
import { ordinal, roundOfRounds } from "../standings.js";
import { createGame } from "./game.js";
import { createProgressList } from "./progress_list.js";
import { boardSentence, timeLeft } from "./words.js";

/** @import { Race } from "../messages.js" */

const HURRY_MS = 30_000;

/**
 * The screen of a racer who has a board: the countdown, the board, the place and the time left.
 * @param {HTMLElement} page
 * @param {() => number} now The time on the server's clock.
 * @param {() => void} onChange Called when the sentence may have changed.
 */
export function createRound(page, now, onChange) {
  const element = find("#round", HTMLElement, page);
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, element);
  const [countdown, clock] = [part("#countdown"), part("#time-left")];
  const giveUp = find("#give-up", HTMLButtonElement, element);
  const showProgress = createProgressList(part(".progress-list"));
  let notice = "";
  const game = createGame(page, (text) => {
    if (text === notice) return;
    notice = text;
    onChange();
  });

  onSubmit(find("#giving-up", HTMLDialogElement, page), game.giveUp);
  game.scene.watch(onChange);
  settings.watch(() => {
    notice = "";
    onChange();
  });

  /** @param {Race} race */
  const secondsToStart = (race) => Math.ceil(((race.starts_ms ?? 0) - now()) / 1000);

  /** @param {Race} race */
  function showCountdown(race) {
    const seconds = secondsToStart(race);
    const text = seconds > 0 ? String(seconds) : "…";
    countdown.hidden = game.isDealt();
    if (countdown.hidden || countdown.textContent === text) return;
    countdown.textContent = text;
    if (seconds > 0) play("flag");
  }

  /** @param {Race} race */
  function showClock(race) {
    if (!isRoundOn(race)) return;
    const hurry = (race.ends_ms ?? Infinity) - now() <= HURRY_MS;
    if (hurry && !clock.classList.contains("hurry")) announce(timeLeft(race, now()));
    clock.classList.toggle("hurry", hurry);
    setText(clock, timeLeft(race, now()));
  }

  return {
    element,

    /** @param {Race} race */
    show(race) {
      const id = gameToPlay(race);
      if (id) game.follow(id);
      if (!game.isLive()) notice = "";
      const [place, racers] = [ownRacer(race)?.place, entrants(race).length];
      const isPlaced = place && race.status !== "countdown";
      setText(
        part("#place"),
        isPlaced
          ? tr("{ordinal} of {racers}", { ordinal: ordinal(place), racers })
          : tr("Get ready"),
      );
      setText(part("#round-number"), roundOfRounds(race));
      giveUp.toggleAttribute("disabled", !game.isLive());
      showProgress(race);
      showCountdown(race);
      showClock(race);
    },

    /** @param {Race} race */
    sentence(race) {
      if (game.isDealt()) return notice || boardSentence(race, game.scene);
      return secondsToStart(race) > 0
        ? tr("Get ready. The board appears after the countdown.")
        : tr("The round has begun. Your board is on its way.");
    },
  };
}
