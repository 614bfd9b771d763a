"""All the lessons, in the order in which they are offered."""

from collections.abc import Collection

from game.coach.lessons import basics, cafe, match_play, plans, strategy
from game.coach.lessons.tasks import Lesson
from game.i18n import _

CHAPTERS = {
    _("The rules"): basics.LESSONS,
    _("Playing well"): strategy.LESSONS,
    _("Café games"): cafe.LESSONS,
    _("Game plans"): plans.LESSONS,
    _("Match play"): match_play.LESSONS,
}
LESSONS = {lesson.id: lesson for chapter in CHAPTERS.values() for lesson in chapter}


def next_lesson(finished: Collection[str]) -> Lesson | None:
    return next((lesson for lesson in LESSONS.values() if lesson.id not in finished), None)


def following(lesson: Lesson) -> Lesson | None:
    """None at the end of a chapter, which is a good time to go and play."""
    chapter = next(chapter for chapter in CHAPTERS.values() if lesson in chapter)
    return next(iter(chapter[chapter.index(lesson) + 1 :]), None)
