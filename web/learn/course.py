"""The lessons as a path: what is behind, the next step, and a game at the end of each chapter."""

from markupsafe import Markup

from game.coach.lessons.course import CHAPTERS, LESSONS, next_lesson
from game.coach.lessons.learned import Learned
from game.coach.lessons.tasks import Lesson
from game.i18n import _
from game.ui.board.drawing import picture
from game.ui.learn.lesson import LessonRun, game_after
from game.ui.shell.markup import joined, tag
from web.shell.dom import fill, update, write


def lesson_named(name: str) -> Lesson | None:
    return LESSONS.get(name)


def choices_after(name: str) -> dict[str, object]:
    """The settings of the game that this lesson leads to."""
    game = game_after(LESSONS[name])
    return {"level": game.level, "terms": game.terms}


def show_course(learned: Learned) -> None:
    finished, lesson = learned.lessons & set(LESSONS), next_lesson(learned.lessons)
    write("course-count", _("Lessons finished: {done} of {all}").format(done=len(finished), all=len(LESSONS)))
    update("course-progress", max=len(LESSONS), value=len(finished))
    update("course-next", hidden=lesson is None)
    if lesson:
        label = _("Next: {lesson}") if finished else _("Start: {lesson}")
        scene = LessonRun(lesson).scene()._replace(numbers=None, guide=False)
        update("course-next", href=f"#learn/{lesson.id}")
        fill("course-next", picture(scene) + tag("span.button.primary", label.format(lesson=lesson.title)))
    fill("chapters", joined(_chapter(title, finished, lesson) for title in CHAPTERS))


def _chapter(title: str, finished: frozenset[str], upcoming: Lesson | None) -> Markup:
    steps, last = [_step(each, finished, upcoming) for each in CHAPTERS[title]], CHAPTERS[title][-1]
    game = game_after(last)
    steps.append(tag("button", tag("span.stop.face"), game.label, value=last.id, data_face=game.level))
    return tag("section", tag("h2", title), tag("ol", *(tag("li", step) for step in steps)))


def _step(lesson: Lesson, finished: frozenset[str], upcoming: Lesson | None) -> Markup:
    mark = tag("span.stop.tick", "✓", role="img", aria_label=_("Finished"))
    if lesson.id not in finished:
        mark = tag("span.stop", list(LESSONS).index(lesson.id) + 1, aria_hidden="true")
    return tag("a", mark, lesson.title, href=f"#learn/{lesson.id}", aria_current=lesson is upcoming and "step")
