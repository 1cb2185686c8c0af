import { find, setText } from "/static/lib/dom.js";
import { decimal, joinList, tr, trp } from "/static/lib/i18n.js";
import { concealedSentence, contestNote, contestSentence } from "./contest_words.js";
import { inThemeWords } from "./garden.js";
import { flagging, settings } from "./settings.js";
import { rankingVerdict, unrankedSentence } from "./stats.js";
import { isOver } from "./view.js";

/** @import { Scene } from "./scene.js" */
/** @import { Game } from "./view.js" */

const LEFT_AFTER_UNDO = tr("This game was left after a mine was taken back, so it counts as lost.");
/** The share of mines from which an ordinary board can hardly be won. */
const DENSE = 0.26;
/** With no more mines than this, the status also explains what the numbers mean. */
const FEW_MINES = 10;
const GRADE_NOTES = {
  easy: tr("Easy no-guess board."),
  medium: tr("Medium no-guess board."),
  hard: tr("Hard no-guess board."),
};

const touchScreen = matchMedia("(pointer: coarse)");

/**
 * The words under the board, and the buttons that go with them.
 * @param {Scene} scene
 * @param {{ readonly isKept: boolean }} previous
 */
export function createStatus(scene, previous) {
  const page = find(".minesweeper", HTMLElement);
  const area = find(".status", HTMLElement);
  const sentence = find("#sentence", HTMLElement);
  const ranking = find("#ranking", HTMLElement);
  const buttons = [...area.querySelectorAll("button")].filter(({ dataset }) => dataset.when);
  const back = find("[data-does=back]", HTMLButtonElement, area);
  const tryAgain = find("#try-again", HTMLButtonElement, area);
  let notice = "";

  /** @type {Game["statistics"]} Those of the win on show. */
  let shownWin = null;

  /** @param {Game} game */
  async function showRanking(game) {
    const win = game.status === "won" && !game.contest ? game.statistics : null;
    if (win && win === shownWin) return;
    shownWin = win;
    setText(ranking, game.contest && !scene.yours ? "" : rankingLine(game));
    if (!win) return;
    const verdict = await rankingVerdict(win);
    if (win === shownWin) setText(ranking, verdict);
  }

  function show() {
    const { game, yours } = scene;
    const usual = game ? (yours ? playerSentence(game, scene.frozen) : watcherSentence(game)) : "";
    // A touch screen shows no scroll bar, so a board that is cut off can look complete.
    const pans = touchScreen.matches && scene.scroller.dataset.more;
    const live = game?.status === "ready" || game?.status === "playing";
    const words = pans && live ? `${usual} ${tr("Drag to see more of the board.")}` : usual;
    setText(sentence, notice || inThemeWords(words));
    sentence.classList.toggle("form-error", notice !== "" || Boolean(game?.refusal));
    if (!game) return;
    page.toggleAttribute("data-stopped", !live && game.status !== "paused");
    page.toggleAttribute("data-over", isOver(game));
    page.toggleAttribute("data-wide", game.width > game.height);
    back.hidden = !previous.isKept || !(live || isOver(game));
    tryAgain.hidden = !yours || game.status !== "lost" || !game.deaths || Boolean(game.concealed);
    showRanking(game);
    for (const button of buttons) {
      const wanted = button.dataset.when?.split(" ").includes(yours ? phase(game) : "watching");
      button.toggleAttribute("hidden", !wanted);
    }
  }

  /** @param {string} text Stands in for the usual sentence, until "" takes it away. */
  function showNotice(text) {
    if (text === notice) return;
    notice = text;
    show();
  }

  let { nf } = settings.values;
  settings.watch(() => {
    if (nf && !settings.values.nf) notice = "";
    nf = settings.values.nf;
    show();
  });
  scene.watch(show);

  // New advice replaces an older notice. A later notice is shown above the advice.
  const adviceWords = find("#advice-words", HTMLElement, area);
  new MutationObserver(() => adviceWords.textContent && showNotice("")).observe(adviceWords, {
    childList: true,
  });

  return { showNotice };
}

/**
 * The game's status, or what is special about the time before its first square opens.
 * @param {Game} game
 */
function phase(game) {
  if (game.status !== "ready" || game.start_at) return game.status;
  if (game.dealing) return "dealing";
  if (game.refusal) return "refused";
  return !game.no_guess && game.mines >= DENSE * game.width * game.height ? "dense" : "ready";
}

/** @type {(game: Game, frozen: boolean) => string} */
function playerSentence(game, frozen) {
  const special = contestSentence(game, frozen);
  if (special) return special;
  const cramped = game.cramped
    ? tr("Too many mines for an opening: only that square was safe.")
    : "";
  switch (phase(game)) {
    case "dealing":
      return tr("Looking for a board that needs no guess. The clock has not started.");
    case "refused":
      if (game.grade) return `${game.refusal} ${tr("Try another size or grade.")}`;
      return `${game.refusal} ${tr("Try fewer mines.")}`;
    case "dense":
      return tr("Open any square to begin. A board this dense can hardly be won without luck.");
    case "ready":
      if (game.start_at)
        return tr("The mines are already laid. The ringed square is a safe start.");
      if (flagging()) return tr("The switch is on Flag. Choose Dig to open your first square.");
      if (game.no_guess)
        return tr("Open any square to begin. This board will never make you guess.");
      return tr("Open every square that hides no mine. Start anywhere. The first is always safe.");
    case "playing":
      if (cramped) return cramped;
      if (game.mines > FEW_MINES) return howToPlay();
      return `${tr("A number counts the mines around it.")} ${howToPlay()}`;
    case "paused":
      return tr("Paused. The board is hidden and the clock has stopped.");
    case "dead":
      return tr("You hit a mine. Undo it, or give up to see the rest.");
    case "won":
      return `${winSentence(game)} ${cramped}`;
    case "lost":
      return game.deaths ? tr("You hit a mine and lost.") : tr("You gave up.");
    case "abandoned":
      return game.deaths ? LEFT_AFTER_UNDO : tr("This game was left unfinished.");
  }
}

/** @param {Game} game */
function winSentence(game) {
  const time = seconds(game);
  if (game.nf) return tr("You won in {time} seconds, with no flags (NF).", { time });
  return tr("You won in {time} seconds.", { time });
}

function howToPlay() {
  if (settings.values.nf) return tr("NF mode: open every square without a mine, using no flags.");
  if (!touchScreen.matches && flagging())
    return tr("A click places a flag. Choose Dig to open squares.");
  if (!touchScreen.matches) return tr("Open every safe square. Right-click to flag a mine.");
  return flagging() ? tr("Tap to flag, hold to dig.") : tr("Tap to dig, hold to flag.");
}

/** @param {Game} game */
function watcherSentence(game) {
  if (game.concealed) return concealedSentence(game);
  const sentences = {
    ready: trp("of a game that is watched", "It has not begun."),
    playing: tr("Only its player can move."),
    paused: trp("of a game that is watched", "It is paused."),
    dead: tr("Its player has hit a mine."),
    won: tr("It was won in {time} seconds.", { time: seconds(game) }),
    lost: trp("of a game that is watched", "It was lost."),
    abandoned:
      game.deaths && !game.contest
        ? LEFT_AFTER_UNDO
        : trp("of a game that is watched", "It was left unfinished."),
  };
  return `${tr("You are watching this game.")} ${sentences[game.status]}`;
}

/** @param {Game} game */
function rankingLine(game) {
  if (game.contest) return contestNote(game);
  const { grade, unranked } = game;
  const notes = grade ? [GRADE_NOTES[grade]] : [];
  if (unranked.length > 0) notes.push(unrankedSentence(joinList(unranked)));
  return notes.join(" ");
}

/** @param {Game} game */
function seconds({ elapsed_ms }) {
  return decimal(elapsed_ms / 1000, 3);
}
