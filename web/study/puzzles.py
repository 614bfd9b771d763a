"""A round of puzzles, one at a time."""

import time
from collections.abc import Callable
from typing import Any

from js import history

from game.coach import Kind
from game.coach.puzzles import Shipped, read_shipped
from game.formats.links.position import position_address
from game.history.reminder import streak_text
from game.i18n import _
from game.ui.analysis.verdict_panel import action_name
from game.ui.session.draft import Draft
from game.ui.study.attempt import Attempt
from game.ui.study.open_library import OpenLibrary
from game.ui.study.rounds import CHOSEN, Round, round_at
from web.board import Board
from web.boot.download import download
from web.shell import places, sharing, transfer
from web.shell.app import App
from web.shell.dom import element, enable, listen, on_click, write
from web.shell.verdict_view import VerdictView
from web.study.keep import KeepSheet
from web.worker import client as worker

_shipped: list[Shipped] = []


async def shipped_puzzles(app: App) -> list[Shipped]:
    """None at all, and the player is told, if they cannot be fetched."""
    try:
        _shipped[:] = _shipped or read_shipped((await download(element("puzzles-file").href)).decode())
    except ConnectionError:
        app.say(_("This part of the game could not be loaded. Check the connection and try again."))
    return _shipped


class PuzzleScreen:
    def __init__(self, app: App, library: OpenLibrary, keep: KeepSheet) -> None:
        self.chosen = Round()  # For the address that leaves the choice to another page.
        self._app, self._library, self._keep = app, library, keep
        self._screen = element("puzzle")
        self._board = Board(element("puzzle-board"), self._move)
        self._verdict_view = VerdictView(self._board, "puzzle-verdict")
        self._address, self._round, self._place = "", Round(), 0
        self._attempt: Attempt | None = None  # None once it has been answered.
        self._is_in_editor = False
        on_click("puzzle-undo", lambda: self._move(Draft.undo))
        on_click("puzzle-check", self._answer)
        on_click("puzzle-no", self._answer)
        on_click("puzzle-yes", lambda: self._answer(yes=True))
        on_click("puzzle-give-up", lambda: self._attempt and self._reveal(self._attempt))
        on_click("puzzle-next", lambda: self._set(self._place + 1))
        on_click("puzzle-position", lambda: setattr(self, "_is_in_editor", True))
        on_click("puzzle-keep", lambda: keep.show(self._round.puzzles[self._place]))
        on_click("puzzle-share", self._share)
        listen(self._screen, "keydown", self._press)
        library.listeners.append(self._mark_star)

    async def show(self, address: str) -> None:
        """On the way back from the editor, the puzzle is as it was left."""
        is_return, self._is_in_editor = self._is_in_editor and address == self._address, False
        library, chosen = await self._library.read(), self._round if is_return else self.chosen
        if not is_return and address != CHOSEN:
            chosen = await round_at(address, library, lambda: shipped_puzzles(self._app), time.time())
        if address != places.current():
            return
        if address == CHOSEN and isinstance(history.state, str):
            chosen = Round.from_text(history.state)
        self._address, self._round = address, chosen
        write("puzzle-title", chosen.title)
        element("puzzle-back").href = "#" + chosen.back
        element("puzzle-sharing").hidden, element("puzzle-link").hidden = not chosen.link, True
        if chosen.puzzles:
            self._app.show("puzzle")
        if not is_return:
            self._set(chosen.place)
        if address == CHOSEN and not chosen.puzzles:
            self._app.say(_("That round of puzzles was not kept. Start it again."))

    def _set(self, place: int) -> None:
        if place >= len(self._round.puzzles):
            self._app.go(self._round.back, replace=True)
            return
        self._place = place
        if self._address == CHOSEN:  # For a reload, and for Back.
            history.replaceState(self._round._replace(place=place).to_text(), "")
        self._attempt = attempt = Attempt(self._round.puzzles[place])
        kind, situation = attempt.puzzle
        count = _("{done} of {count}").format(done=place + 1, count=len(self._round.puzzles))
        write("puzzle-question", attempt.question)
        write("puzzle-setting", attempt.setting)
        write("puzzle-count", count if len(self._round.puzzles) > 1 else "")
        write("puzzle-streak", "")
        write("puzzle-yes", action_name(kind, yes=True))
        write("puzzle-no", action_name(kind, yes=False))
        element("puzzle-position").href = "#" + position_address(situation, kind == Kind.TAKE)
        self._screen.dataset.stage = "play" if attempt.draft else "cube"
        element("puzzle-give-up").hidden = True
        self._mark_star()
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
        enable("puzzle-undo", bool(attempt.draft and attempt.draft.moves))
        enable("puzzle-check", attempt.is_finished)

    def _mark_star(self) -> None:
        if self._place < len(self._round.puzzles):
            self._keep.mark("puzzle", self._round.puzzles[self._place])

    async def _share(self) -> None:
        field = element("puzzle-link")
        field.value = f"{sharing.page_address(None)}#{self._round.link}"
        if transfer.can_share():
            await transfer.share(field.value)
        else:
            field.hidden = False
            self._app.say(await sharing.copy_link("puzzle-link"))

    async def _answer(self, *, yes: bool = False) -> None:
        attempt, chosen = self._attempt, self._round
        if not (attempt and attempt.is_finished):
            return
        self._attempt = None
        write("puzzle-question", _("Thinking…"))
        try:
            await attempt.answer(self._library, worker.run, time.time(), yes=yes)
            notice = _("That is not it. Try again!")
        except worker.Unavailable as error:
            notice = str(error)
        if attempt.is_over and chosen.day is not None:
            await self._library.note_day(chosen.day, solved=attempt.is_solved)
        if self._attempt:  # Another round was begun meanwhile.
            return
        if attempt.is_over:
            await self._reveal(attempt)
        else:
            self._attempt = attempt
            write("puzzle-question", attempt.question)
            element("puzzle-give-up").hidden = attempt.verdict is None
            self._draw(attempt, notice)

    async def _reveal(self, attempt: Attempt) -> None:
        assert attempt.verdict
        self._attempt, day = None, self._round.day
        self._screen.dataset.stage = "solved" if attempt.is_solved else "missed"
        self._verdict_view.show(attempt.verdict.decision, attempt.verdict, _("You"), 0, made=True)
        write("puzzle-question", attempt.outcome)
        write("puzzle-notice", "")
        write("puzzle-next", _("Next puzzle") if self._place + 1 < len(self._round.puzzles) else _("Finish"))
        element("puzzle-question").focus()
        if day is not None and attempt.is_solved:
            write("puzzle-streak", streak_text(self._library.reminder, time.time()))
        elif day is not None:
            await self._library.note_day(day, solved=False)
