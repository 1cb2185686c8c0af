import { announce } from "/static/lib/announce.js";
import { find, setText } from "/static/lib/dom.js";
import { decimal, tr } from "/static/lib/i18n.js";
import { isOver } from "../view.js";
import { createMeasureTable } from "./measure_table.js";
import { createSheet } from "./sheet.js";
import { showSitting } from "./sitting.js";
import { createSummaries } from "./summaries.js";
import { beforeResult, headline, isBest, meaning, placeSentence, seconds } from "./words.js";

/** @import { Scene } from "../scene.js" */
/** @import { Sitting, Summary } from "../summary_messages.js" */
/** @import { Statistics } from "../messages.js" */

/**
 * Shows a game's result, its measures and the player's sitting, beside the board or in a sheet.
 * @param {{ readonly room: string }} client
 * @param {Scene} scene
 */
export function watchRail(client, scene) {
  const rail = find("#rail", HTMLElement);
  /** @param {string} id */
  const part = (id) => find(`#${id}`, HTMLElement, rail);
  const sheet = createSheet(rail);
  const table = createMeasureTable(rail);
  const summaries = createSummaries(client, scene, onSummary);
  const wholeMeaning = () => part("result-meaning").textContent.trim();
  let shownState = "";

  function show() {
    const { game, yours } = scene;
    if (!game) return;
    const { statistics } = game;
    const { current } = summaries;
    const recent = current ?? summaries.recent;
    const sentence = isOver(game) ? meaning(game, current, yours) : beforeResult(recent);
    const sitting = recent?.sitting ?? null;
    rail.toggleAttribute("data-best", isBest(current));
    setText(part("result-headline"), headline(game, current));
    setText(part("result-time"), statistics ? seconds(statistics.time_ms, 3) : "");
    setText(part("result-sentence"), sentence);
    showPlace(part("result-place"), current);
    table.show(statistics, recent?.averages ?? {});
    showSitting(part("sitting"), sitting);

    // A phone needs the handle's row for hints while a game runs, and for words beside a button.
    const waiting = game.status === "ready" && !document.querySelector(".offers > :not([hidden])");
    const peek = isBest(current) ? wholeMeaning() : peekLine(statistics, waiting ? sitting : null);
    setText(part("rail-peek"), peek);
    rail.toggleAttribute("data-peeks", peek !== "");
  }

  function onSummary() {
    show();
    const { current } = summaries;
    if (current && scene.game?.status === "won") announce(wholeMeaning());
    if (isBest(current)) sheet.open();
  }

  // Most moves change nothing here, and should cost nothing.
  scene.watch(() => {
    const { game } = scene;
    if (!game) return;
    const { status, level, no_guess, grade, refusal } = game;
    const state = [client.room, status, level, no_guess, grade, refusal].join();
    if (state === shownState && !isOver(game)) return;
    if (state !== shownState) sheet.close();
    shownState = state;
    show();
  });
}

/** @type {(link: HTMLElement, summary: Summary | null) => void} */
function showPlace(link, summary) {
  link.hidden = !summary?.ranking;
  setText(link, summary?.ranking ? placeSentence(summary.ranking) : "");
  if (!summary?.ranking) return;
  const { category, with_imports } = summary.ranking;
  const query = `level=${summary.level}&table=${category}&imported=${Number(with_imports)}`;
  link.setAttribute("href", `/rankings?${query}`);
}

/**
 * What the closed sheet says.
 * @param {Statistics | null} statistics
 * @param {Sitting | null} sitting
 */
function peekLine(statistics, sitting) {
  if (!statistics)
    return sitting
      ? tr("This sitting: {wins} of {games} won", { wins: sitting.wins, games: sitting.games })
      : "";
  const time = seconds(statistics.time_ms, 3);
  const speed = statistics.bbbv_per_second;
  return typeof speed === "number" ? `${time} · ${decimal(speed, 2)} 3BV/s` : time;
}
