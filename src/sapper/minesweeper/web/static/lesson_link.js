// Links from advice and reviews to the lessons of the school.
import { make } from "/static/lib/dom.js";

/** @import { Lesson } from "./messages.js" */

/** @type {Record<Lesson, string>} */
export const LESSON_TITLES = {
  full: "Full numbers",
  starved: "Starved numbers",
  "1-1": "1-1",
  "1-2": "1-2",
  "1-2-1": "1-2-1",
  "1-2-2-1": "1-2-2-1",
  reduction: "Reduction",
  holes: "Holes",
  corners: "Corners",
  chains: "Chains",
  counting: "Counting",
  "fifty-fifty": "50/50s",
  guessing: "Guessing",
};

/**
 * It opens a new tab, so that the game or the replay stays as it is.
 * @param {Lesson} lesson
 */
export function lessonLink(lesson, words = `Lesson: ${LESSON_TITLES[lesson]}`) {
  const title = "Open the lesson in a new tab";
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
