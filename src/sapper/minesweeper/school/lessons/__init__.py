"""The school's lessons, in the order in which they are taught."""

from sapper.core.i18n import msgid
from sapper.minesweeper.school.lessons import basics, endgame, patterns

CHAPTERS = {
    msgid("First steps"): basics.LESSONS,
    msgid("Patterns"): patterns.LESSONS,
    msgid("Finishing well"): endgame.LESSONS,
}
LESSONS = {lesson.slug: lesson for chapter in CHAPTERS.values() for lesson in chapter}
