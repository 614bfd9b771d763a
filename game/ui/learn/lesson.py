"""A lesson as it is played: what a tap does, and what to show."""

from collections.abc import Callable
from typing import NamedTuple

from game.coach.lessons import basics, cafe, match_play, plans
from game.coach.lessons.tasks import Exercise, Lesson, Question
from game.i18n import _
from game.rules import Step, Terms, Turn
from game.rules.terms import GAMES
from game.ui.board.scene import CubeFace, Scene
from game.ui.session.board_view import with_draft
from game.ui.session.draft import Draft
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.names import game_name

CUBES = {"double": CubeFace(1), "take": CubeFace(2, "mine", offered=True)}


class FirstGame(NamedTuple):
    """The match that a chapter ends in."""

    label: str
    level: str
    terms: Terms


def game_after(lesson: Lesson) -> FirstGame:
    """Of what the lesson taught, against an opponent to suit. One game will do, but for the cube and the score."""
    level = "beginner" if lesson in (*basics.LESSONS, *cafe.LESSONS) else "casual"
    if lesson.id == "cube" or lesson in (*plans.LESSONS, *match_play.LESSONS):
        label = _("Play a match to 3 with {name}")
        return FirstGame(label.format(name=CHARACTERS[level].name), level, Terms(3, cube=True, koks=True))
    terms = GAMES.get(lesson.id, Terms())
    label = _("Play {game} with {name}") if lesson.id in GAMES else _("Play a game with {name}")
    return FirstGame(label.format(game=game_name(terms), name=CHARACTERS[level].name), level, terms._replace(length=1))


class LessonRun:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.reply = ""  # To the last try: why it was wrong, or praise.
        self.is_solved = False
        self._solution: tuple[Step, ...] = ()
        task = self.task
        self.draft = Draft(Turn.begin(task.position, task.roll, task.variant)) if isinstance(task, Exercise) else None

    @property
    def task(self) -> Exercise | Question:
        return self.lesson.tasks[self.number]

    @property
    def is_finished(self) -> bool:
        return self.is_solved and self.number == len(self.lesson.tasks) - 1

    @property
    def may_confirm(self) -> bool:
        return bool(self.draft and not self.draft.movable and not self.is_solved)

    def scene(self) -> Scene:
        task = self.task
        if isinstance(task, Question):
            return Scene(task.position, cube=CUBES.get(task.topic), numbers="mine", variant=task.terms.variant)
        shown = Scene(task.position, turn="mine", numbers="mine", variant=task.variant, guide=True)
        if not self.draft:
            return shown
        return with_draft(shown, self.draft)._replace(arrows=self.draft.left_of(self._solution))

    def move(self, gesture: Callable[[Draft], str | None]) -> None:
        """A tap, a drag or Undo."""
        if self.draft and not self.is_solved:
            self.reply = gesture(self.draft) or ""

    def confirm(self) -> None:
        """Done. A wrong play is taken back, for another try."""
        if self.draft and self.may_confirm and isinstance(self.task, Exercise):
            fault = self.task.fault(self.draft.turn.position)
            self._judge(fault or self.task.praise, is_right=not fault)
            if fault:
                self.draft.replace(())

    def answer(self, choice: int) -> None:
        if isinstance(self.task, Question) and not self.is_solved:
            _label, reason, is_right = self.task.answers[choice]
            self._judge(reason, is_right=is_right)

    def _judge(self, reason: str, *, is_right: bool) -> None:
        self.reply, self.is_solved = reason if is_right else f"{_('Not quite.')} {reason}", is_right

    def show_solution(self) -> None:
        """As arrows, for the learner to follow."""
        if self.draft and isinstance(self.task, Exercise) and not self.is_solved:
            self.draft.replace(())
            self._solution, self.reply = self.task.solutions[0].steps, ""

    def go_on(self) -> None:
        if self.is_solved and not self.is_finished:
            self._begin(self.number + 1)
