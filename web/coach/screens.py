"""All the coach's screens, and the ways from one to another."""

from typing import Any

from game.i18n import _
from game.ui.coach.keeper import Keeper
from game.ui.coach.subject import Subject, position_in_view
from web.app import App
from web.coach.advice import Advice
from web.coach.desk import close_all
from web.coach.dice import DiceSheet
from web.coach.files import FilesSheet
from web.coach.position import PositionSheet
from web.coach.progress import ProgressSheet
from web.coach.puzzles import PuzzleScreen
from web.coach.review import ReviewScreen
from web.coach.tutor import Tutor
from web.dom import element, listen, on_click


class Screens:
    def __init__(self, app: App, keeper: Keeper) -> None:
        self._app = app
        advice = Advice()
        self.tutor = Tutor(app, keeper, advice)
        self.position = PositionSheet(app, advice)
        self._review = ReviewScreen(keeper)
        self._dice = DiceSheet()
        self._files = FilesSheet(self._review.show)
        self._progress = ProgressSheet(keeper, self._review.show)
        on_click("progress-puzzles", PuzzleScreen(keeper).show)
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
        return Subject.on_screen(self._app.session) if self._app.session else None
