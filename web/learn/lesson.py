"""One lesson, played on a board."""

from collections.abc import Callable
from typing import Any

from js import document

from game.coach.lessons.course import following
from game.coach.lessons.learned import LearnedStore
from game.coach.lessons.tasks import Lesson, Question
from game.ui.board.sounds import WON
from game.ui.learn.lesson import LessonRun, game_after
from game.ui.session.draft import Draft
from game.ui.shell.markup import joined, tag
from web.board import Board, sound
from web.shell.dom import element, enable, fill, is_news, listen, on_button, on_click, update


class LessonScreen:
    _run: LessonRun

    def __init__(self, store: LearnedStore) -> None:
        self._store = store
        self._board = Board(element("lesson-board"), self._move)
        on_click("lesson-undo", lambda: self._move(Draft.undo))
        on_click("lesson-show", lambda: self._act(LessonRun.show_solution))
        on_click("lesson-done", lambda: self._act(LessonRun.confirm))
        on_click("lesson-next", lambda: self._act(LessonRun.go_on))
        on_button("lesson-answers", lambda choice: self._act(lambda run: run.answer(int(choice))))
        listen(document, "keydown", self._press)

    def begin(self, lesson: Lesson) -> None:
        self._run, after = LessonRun(lesson), following(lesson)
        update("lesson-title", textContent=lesson.title)
        update("lesson-after", hidden=not after, href=f"#learn/{after.id if after else ''}")
        update("lesson-game", hidden=bool(after), value=lesson.id, textContent=game_after(lesson).label)
        self._draw(travel=0)
        element("lesson-words").focus()

    def _move(self, gesture: Callable[[Draft], str | None]) -> None:
        self._act(lambda run: run.move(gesture))

    def _press(self, event: Any) -> None:
        """The keys of a game."""
        key = getattr(event, "key", None)  # A browser's autofill sends key events with no key.
        if element("lesson").hidden or key not in ("Enter", "Backspace", "Escape"):
            return
        if key != "Enter":
            self._move(Draft.undo if key == "Backspace" else Draft.deselect)
        elif event.repeat or not event.target.matches("a, button"):
            event.preventDefault()  # Or it would also press whatever takes the focus.
            if not event.repeat:
                self._act(LessonRun.confirm)

    def _act(self, action: Callable[[LessonRun], None]) -> None:
        run = self._run
        number, was_solved = run.number, run.is_solved
        action(run)
        self._draw(travel=0.15 if run.number == number else 0)
        if run.is_finished and not was_solved:
            self._store.finish_lesson(run.lesson.id)
            sound.play(WON)
        if run.is_solved != was_solved:
            way_on = "lesson-after" if following(run.lesson) else "lesson-game"
            element(way_on if run.is_finished else "lesson-next" if run.is_solved else "lesson-words").focus()

    def _draw(self, travel: float) -> None:
        run, task = self._run, self._run.task
        self._board.draw(run.scene(), travel)
        update("lesson-count", textContent=f"{run.number + 1} / {len(run.lesson.tasks)}")
        update("lesson-task", textContent=task.text)
        update("lesson-reply", textContent=run.reply, className="right" if run.is_solved else "wrong")
        update("lesson-moving", hidden=run.is_solved or not run.draft)
        update("lesson-answers", hidden=run.is_solved or bool(run.draft))
        update("lesson-next", hidden=not run.is_solved or run.is_finished)
        update("lesson-end", hidden=not run.is_finished)
        enable("lesson-undo", bool(run.draft and run.draft.moves))
        enable("lesson-done", run.may_confirm)
        if isinstance(task, Question) and is_news("lesson-answers", "task", task):
            fill("lesson-answers", joined(tag("button", it.label, value=n) for n, it in enumerate(task.answers)))
