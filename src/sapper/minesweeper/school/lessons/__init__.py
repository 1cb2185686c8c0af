"""The school's lessons, in the order in which they are taught."""

from sapper.minesweeper.school.lessons import basics, endgame, patterns

CHAPTERS = {
    "First steps": basics.LESSONS,
    "Patterns": patterns.LESSONS,
    "Finishing well": endgame.LESSONS,
}
LESSONS = {lesson.slug: lesson for chapter in CHAPTERS.values() for lesson in chapter}
