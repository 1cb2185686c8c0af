// Links from advice and reviews to the lessons of the school.

import { make } from "/static/lib/dom.js";
import { tr } from "/static/lib/i18n.js";

/** @import { Lesson } from "./messages.js" */

/** @type {Record<Lesson, string>} */
export const LESSON_TITLES = {
  full: tr("Full numbers"),
  starved: tr("Starved numbers"),
  "1-1": "1-1",
  "1-2": "1-2",
  "1-2-1": "1-2-1",
  "1-2-2-1": "1-2-2-1",
  reduction: tr("Reduction"),
  holes: tr("Holes"),
  corners: tr("Corners"),
  chains: tr("Chains"),
  counting: tr("Counting"),
  "fifty-fifty": tr("50/50s"),
  guessing: tr("Guessing"),
};

/**
 * It opens a new tab, so that the game or the replay stays as it is.
 * @param {Lesson} lesson
 */
export function lessonLink(
  lesson,
  words = tr("Lesson: {title}", { title: LESSON_TITLES[lesson] }),
) {
  const title = tr("Open the lesson in a new tab");
  return make(
    "a",
    { class: "lesson-link", href: `/learn/${lesson}`, target: "_blank", title },
    words,
  );
}

/**
 * Fills a slot with the link, or empties it. An unchanged link is left, so that it keeps the focus.
 * @param {HTMLElement} slot
 * @param {Lesson | null | undefined} lesson
 */
export function showLesson(slot, lesson) {
  if (slot.dataset.lesson === (lesson ?? "")) return;
  slot.dataset.lesson = lesson ?? "";
  slot.replaceChildren(...(lesson ? [lessonLink(lesson)] : []));
}
