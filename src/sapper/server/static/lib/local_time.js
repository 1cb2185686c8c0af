// Dates and times in the player's own zone, which only the browser knows.
import { DATE_LOCALE } from "./i18n.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} By the value of `data-local`. */
const FORMATS = {
  date: { dateStyle: "medium" },
  minute: { dateStyle: "medium", timeStyle: "short" },
};

/** Rewrites each `<time data-local>`, which the server has written in UTC. */
export function showLocalTimes() {
  for (const [name, options] of Object.entries(FORMATS)) {
    let format;
    for (const time of document.querySelectorAll(`time[data-local=${name}]`)) {
      format ??= new Intl.DateTimeFormat(DATE_LOCALE, options);
      time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
    }
  }
}

/**
 * How many minutes the player's zone is ahead of UTC when a day begins.
 * @param {string} day As YYYY-MM-DD.
 * @param {number} daysLater
 */
export function midnightOffset(day, daysLater = 0) {
  const utc = new Date(day);
  utc.setUTCDate(utc.getUTCDate() + daysLater);
  const local = new Date(utc.getUTCFullYear(), utc.getUTCMonth(), utc.getUTCDate());
  return Math.round((utc.getTime() - local.getTime()) / 60_000);
}
