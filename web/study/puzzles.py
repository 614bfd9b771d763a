"""A round of puzzles, one at a time."""

import time
from collections.abc import Callable
from typing import Any

from game.coach import Kind
from game.coach.judge import Judge
from game.coach.puzzles import Puzzle, Shipped, puzzle_of_the_day, read_shipped
from game.formats.links.position import position_address
from game.history import practice
from game.history.reminder import local_day
from game.i18n import _
from game.ui.analysis.figures import describe
from game.ui.analysis.verdict_panel import action_name
from game.ui.session.draft import Draft
from game.ui.study import puzzle_menu
from game.ui.study.attempt import Attempt
from game.ui.study.open_library import OpenLibrary
from web.board import Board
from web.boot.download import download
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, enable, listen, on_click, write
from web.shell.verdict_view import VerdictView
from web.worker import client as worker

DAILY = "study/puzzles/daily"
_shipped: list[Shipped] = []


async def shipped_puzzles(app: App) -> list[Shipped]:
    """None at all, and the player is told, if they cannot be fetched."""
    try:
        _shipped[:] = _shipped or read_shipped((await download(element("puzzles-file").href)).decode())
    except ConnectionError:
        app.say(_("This part of the game could not be loaded. Check the connection and try again."))
    return _shipped


class PuzzleScreen:
    def __init__(self, app: App, library: OpenLibrary) -> None:
        self._app = app
        self._library = library
        self._screen = element("puzzle")
        self._board = Board(element("puzzle-board"), self)
        self._verdict_view = VerdictView(self._board, "puzzle-verdict")
        self._address = ""
        self._round: list[Puzzle] = []
        self._place = 0
        self._attempt: Attempt | None = None  # None once it has been answered.
        self._is_in_editor = False
        on_click("puzzle-undo", lambda: self._move(Draft.undo))
        on_click("puzzle-check", self._answer)
        on_click("puzzle-no", self._answer)
        on_click("puzzle-yes", lambda: self._answer(yes=True))
        on_click("puzzle-next", lambda: self._set(self._place + 1))
        on_click("puzzle-position", lambda: setattr(self, "_is_in_editor", True))
        listen(self._screen, "keydown", self._press)

    async def show(self, address: str) -> None:
        """On the way back from the editor, the puzzle is as it was left."""
        is_return, self._is_in_editor = self._is_in_editor and address == self._address, False
        puzzles = self._round if is_return else await self._choose(address)
        if address != places.current():
            return
        self._address, self._round = address, puzzles
        write("puzzle-title", puzzle_menu.round_title(address) if puzzles else "")
        element("puzzle-back").href = "#" + self._way_back()
        if puzzles:
            self._app.show("puzzle")
        if not is_return:
            self._set(0)

    def tap(self, place: int | None) -> None:
        self._move(lambda draft: draft.deselect() if place is None else draft.tap(place))

    def lift(self, place: int) -> None:
        self._move(lambda draft: draft.lift(place))

    def drop(self, place: int | None) -> None:
        self._move(lambda draft: draft.drop(place))

    async def _choose(self, address: str) -> list[Puzzle]:
        library = await self._library.read()
        match address.split("/")[1:]:
            case ["drill", theme]:
                return await practice.drill(library, theme)
            case ["puzzles", "due"]:
                return await practice.due_round(library, time.time())
            case ["puzzles", "daily"] if shipped := await shipped_puzzles(self._app):
                return [puzzle_of_the_day(shipped, local_day(time.time()))]
            case ["puzzles", theme, difficulty]:
                shipped = await shipped_puzzles(self._app)
                return practice.shipped_round(library, (each for each in shipped if each[1:3] == (theme, difficulty)))
        return []

    def _way_back(self) -> str:
        return "study/weak-spots" if self._address.startswith("study/drill") else "study/puzzles"

    def _set(self, place: int) -> None:
        if place >= len(self._round):
            self._app.go(self._way_back(), replace=True)
            return
        self._place = place
        self._attempt = attempt = Attempt(self._round[place])
        kind, situation = attempt.puzzle
        count = _("{done} of {count}").format(done=place + 1, count=len(self._round))
        write("puzzle-question", attempt.question)
        write("puzzle-setting", describe(situation, flipped=kind == Kind.TAKE))
        write("puzzle-count", count if len(self._round) > 1 else "")
        write("puzzle-yes", action_name(kind, yes=True))
        write("puzzle-no", action_name(kind, yes=False))
        element("puzzle-position").href = "#" + position_address(situation, kind == Kind.TAKE)
        self._screen.dataset.stage = "play" if attempt.draft else "cube"
        self._draw(attempt, travel=0)
        element("puzzle-question").focus()

    def _press(self, event: Any) -> object:
        """Enter and Backspace work as they do in a game."""
        if event.key == "Backspace":
            self._move(Draft.undo)
        is_check = event.key == "Enter" and not (event.repeat or event.target.matches("button, a"))
        return self._answer() if is_check and self._attempt and self._attempt.draft else None

    def _move(self, gesture: Callable[[Draft], str | None]) -> None:
        if self._attempt and self._attempt.draft:
            self._draw(self._attempt, gesture(self._attempt.draft) or "")

    def _draw(self, attempt: Attempt, notice: str = "", travel: float = 0.15) -> None:
        self._board.draw(attempt.scene(), travel)
        write("puzzle-notice", notice)
        element("puzzle-setting").hidden = bool(notice)
        enable("puzzle-undo", bool(attempt.draft and attempt.draft.moves))
        enable("puzzle-check", attempt.is_finished)

    async def _answer(self, *, yes: bool = False) -> None:
        attempt = self._attempt
        if not (attempt and attempt.is_finished):
            return
        self._attempt = None
        decision, is_daily = attempt.decision(yes=yes), self._address == DAILY
        write("puzzle-question", _("Thinking…"))
        try:
            verdict = await worker.run(Judge(decision))
        except worker.Unavailable as error:
            self._attempt = self._attempt or attempt
            write("puzzle-question", self._attempt.question)
            write("puzzle-notice", str(error))
            return
        solved, now = verdict.mark is None, time.time()
        async with self._library.change() as library:
            card = await library.note_answer(attempt.puzzle, now, solved=solved)
        if is_daily:
            self._library.remind(daily=local_day(now))
        if self._attempt:  # Another round was begun meanwhile.
            return
        self._screen.dataset.stage = "solved" if solved else "missed"
        self._verdict_view.show(decision, verdict, _("You"), 0, made=True)
        write("puzzle-question", puzzle_menu.outcome(card, solved=solved))
        write("puzzle-next", _("Next puzzle") if self._place + 1 < len(self._round) else _("Finish"))
        element("puzzle-question").focus()
