"""Past blunders, set again one at a time."""

from collections.abc import Callable
from typing import Any

from game.coach import Kind
from game.coach.judge import Judge
from game.history.store import JournalStore
from game.i18n import _
from game.ui.analysis.figures import describe
from game.ui.analysis.verdict_panel import action_name
from game.ui.session.draft import Draft
from web.board import Board
from web.shell.dom import element, enable, listen, on_click, write
from web.shell.verdict_view import VerdictView
from web.study.attempt import Attempt
from web.study.progress_panel import puzzle_count
from web.worker import client as worker


class PuzzleScreen:
    def __init__(self, store: JournalStore) -> None:
        self._store = store
        self._dialog = element("puzzle")
        self._board = Board(element("puzzle-board"), self)
        self._verdict_view = VerdictView(self._board, "puzzle-verdict")
        self._attempt: Attempt | None = None  # None once it has been answered.
        on_click("puzzle-undo", lambda: self._move(Draft.undo))
        on_click("puzzle-check", self._answer)
        on_click("puzzle-no", self._answer)
        on_click("puzzle-yes", lambda: self._answer(yes=True))
        on_click("puzzle-next", self.show)
        listen(self._dialog, "keydown", self._press)

    def show(self) -> None:
        journal = self._store.read()
        if not journal.puzzles:
            self._dialog.close()
            return
        self._attempt = attempt = Attempt(journal.puzzles[0])
        kind, situation = attempt.puzzle
        write("puzzle-question", attempt.question)
        write("puzzle-setting", describe(situation, flipped=kind == Kind.TAKE))
        write("puzzle-count", puzzle_count(journal))
        write("puzzle-yes", action_name(kind, yes=True))
        write("puzzle-no", action_name(kind, yes=False))
        self._dialog.dataset.stage = "play" if attempt.draft else "cube"
        self._draw(attempt, travel=0)
        self._dialog.showModal()
        element("puzzle-question").focus()

    def tap(self, place: int | None) -> None:
        self._move(lambda draft: draft.deselect() if place is None else draft.tap(place))

    def lift(self, place: int) -> None:
        self._move(lambda draft: draft.lift(place))

    def drop(self, place: int | None) -> None:
        self._move(lambda draft: draft.drop(place))

    def _press(self, event: Any) -> object:
        """Enter and Backspace work as they do in a game."""
        if event.key == "Backspace":
            self._move(Draft.undo)
        is_check = event.key == "Enter" and not (event.repeat or event.target.matches("button"))
        return self._answer() if is_check and self._attempt and self._attempt.draft else None

    def _move(self, gesture: Callable[[Draft], str | None]) -> None:
        if self._attempt and self._attempt.draft:
            self._draw(self._attempt, gesture(self._attempt.draft) or "")

    def _draw(self, attempt: Attempt, notice: str = "", travel: float = 0.15) -> None:
        self._board.draw(attempt.scene(), travel)
        write("puzzle-notice", notice)
        enable("puzzle-undo", bool(attempt.draft and attempt.draft.moves))
        enable("puzzle-check", attempt.is_finished)

    async def _answer(self, *, yes: bool = False) -> None:
        attempt = self._attempt
        if not (attempt and attempt.is_finished):
            return
        self._attempt = None
        decision = attempt.decision(yes=yes)
        try:
            verdict = await worker.run(Judge(decision))
        except worker.Unavailable as error:
            self._attempt = self._attempt or attempt
            write("puzzle-notice", str(error))
            return
        solved = verdict.mark is None
        self._store.change(lambda journal: journal.after_attempt(attempt.puzzle, solved=solved))
        if self._attempt:  # The screen was closed and opened again meanwhile.
            return
        journal = self._store.read()
        self._dialog.dataset.stage = "solved" if solved else "missed"
        self._verdict_view.show(decision, verdict, _("You"), 0, made=True)
        write("puzzle-question", _("Solved!") if solved else _("Not this time. It will come back."))
        write("puzzle-count", puzzle_count(journal))
        write("puzzle-next", _("Next puzzle") if journal.puzzles else _("Finish"))
        element("puzzle-question").focus()
