"""All the coach's screens, and the ways from one to another."""

from typing import Any

from game.coach.review import Subject
from game.history.store import JournalStore
from game.i18n import _
from game.ui.analysis.access import position_in_view, subject_on_screen
from web.shell.app import App
from web.shell.dom import close_all, element, listen, on_click
from web.study.advice import Advice
from web.study.dice import DiceSheet
from web.study.files import FilesSheet
from web.study.position import PositionSheet
from web.study.progress import ProgressSheet
from web.study.puzzles import PuzzleScreen
from web.study.review import ReviewScreen
from web.study.tutor import Tutor


class Screens:
    def __init__(self, app: App, store: JournalStore) -> None:
        self._app = app
        advice = Advice()
        self.tutor = Tutor(app, store, advice)
        self.position = PositionSheet(app, advice)
        self._review = ReviewScreen(store)
        self._dice = DiceSheet()
        self._files = FilesSheet(self._review.show)
        self._progress = ProgressSheet(store, self._review.show)
        on_click("progress-puzzles", PuzzleScreen(store).show)
        on_click("review-dice", lambda: self._dice.show(self._review.review.subject))
        on_click("review-export", lambda: self._files.show(self._review.review.subject))
        on_click("review-position", lambda: self.position.show(self._review.review.decision.situation))
        for name in ("review", "puzzle"):
            listen(element(name), "close", lambda _event: self._progress.refresh())

    def open(self, name: str) -> object:
        """One of the coach's entries, for the match on the screen."""
        session, subject = self._app.session, self._subject()
        match name:
            case "best-play":
                return self.tutor.show_best_play()
            case "review" if subject and not self._review.show(subject):
                self._app.say(_("No move was made, so there is nothing to review."))
            case "dice" if subject:
                self._dice.show(subject)
            case "progress":
                self._progress.show()
            case "position":
                self.position.show(position_in_view(session, self._app.settings.terms))
            case "files":
                self._files.show(subject)
        return None

    async def take_in(self, file: Any) -> None:
        """A dropped file is a match, unless it is dropped on Progress."""
        if self._progress.dialog.open:
            await self._progress.take_in(file)
            return
        close_all()
        self._files.show(self._subject())
        await self._files.take_in(file)

    def _subject(self) -> Subject | None:
        return subject_on_screen(self._app.session) if self._app.session else None
