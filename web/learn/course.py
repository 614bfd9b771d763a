"""The list of lessons."""

from markupsafe import Markup

from game.coach.lessons.course import CHAPTERS, LESSONS, next_lesson
from game.coach.lessons.learned import Learned
from game.coach.lessons.tasks import Lesson
from game.i18n import _
from game.ui.board import picture
from game.ui.learn.lesson import LessonRun
from game.ui.shell.markup import joined, tag
from web.shell.dom import fill, update, write


def lesson_named(name: str) -> Lesson | None:
    return LESSONS.get(name)


def show_course(learned: Learned) -> None:
    finished, lesson = learned.lessons & set(LESSONS), next_lesson(learned.lessons)
    write("course-count", _("Lessons finished: {done} of {all}").format(done=len(finished), all=len(LESSONS)))
    update("course-next", hidden=lesson is None)
    if lesson:
        label = _("Next: {lesson}") if finished else _("Start: {lesson}")
        update("course-next", href=f"#learn/{lesson.id}", textContent=label.format(lesson=lesson.title))
    chapters = (
        tag("h2", title) + tag("ol", *(_entry(each, each.id in finished) for each in lessons))
        for title, lessons in CHAPTERS.items()
    )
    fill("chapters", joined(chapters))


def _entry(lesson: Lesson, is_finished: bool) -> Markup:
    scene = LessonRun(lesson).scene()._replace(numbers=None, guide=False)
    tick = tag("span.tick", "✓", role="img", aria_label=_("Finished")) if is_finished else ""
    return tag("li", tag("a", picture(scene), tag("span", lesson.title), tick, href=f"#learn/{lesson.id}"))
