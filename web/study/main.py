"""Study: where it plugs into the page. The rest of it is imported only when it is first wanted."""

import time
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import js

from game.formats.record import Finished, Record
from game.history.reminder import Reminder, streak_text
from game.i18n import _
from game.online.seats import Seats
from game.ui.analysis.access import bars_everything, is_barred
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import Session
from game.ui.study.live_review import LiveReview
from web.shell.app import App
from web.shell.dom import listen, start, update
from web.shell.hooks import EndButton, Waiting
from web.study import database, screens, tutor
from web.worker import client as worker

SCREENS = ("study", "review", "puzzle")
FIRST_ROLLS = 4


def install(app: App) -> None:
    study, hooks = _Study(app), app.hooks
    hooks.places["study"] = hooks.places["match"] = study.go
    hooks.waiting.append(study.waiting)
    hooks.endings.append(EndButton(_("Review"), lambda: app.go("study/review/table"), study.is_allowed))
    hooks.endings.append(EndButton(_("Dice"), lambda: study.screens().show_dice(), study.is_allowed))
    hooks.before_command.append(study.check)
    hooks.match_ended.append(study.note_result)
    hooks.add_to_library = study.add_written
    hooks.keep_position = lambda *asked: study.screens().keep().show_position(*asked)
    hooks.mark_position = lambda *asked: start(study.screens().keep().mark_position(*asked))
    hooks.results = lambda: Reminder.load(app.storage).results
    hooks.changed.append(study.follow_the_table)
    hooks.hinted = lambda: study.tutor().offer_reasons()
    listen(js.document, "dragover", _claim_files)
    listen(js.document, "drop", lambda event: _claim_files(event) and study.take_in(list(event.dataTransfer.files)))


def _claim_files(event: Any) -> bool:
    """Left to itself, the browser would leave the game to show a dropped file."""
    has_files = bool(event.dataTransfer and "Files" in list(event.dataTransfer.types))
    if has_files:
        event.preventDefault()
    return has_files


class _Study:
    def __init__(self, app: App) -> None:
        self._app = app
        self._seats = Seats(app.storage, time.time)
        self.screens = cache(lambda: screens.StudyScreens(app, self._queue, self._live))
        self.tutor = cache(lambda: tutor.Tutor(app, self._queue.library))
        self._live = LiveReview(worker.run, lambda: app.session, self._follow_the_game)
        self._has_work = Reminder.load(app.storage).has_queue or app.storage.read("progress") is not None

    @cached_property
    def _queue(self) -> database.PageQueue:
        self._has_work = True
        queue = database.PageQueue(self._app.storage, self._is_playing, self._live.known)
        queue.library.listeners.append(self._app.refresh)  # The table shows results, and reviews may wait.
        return queue

    async def add_written(self, record: Record, earlier: str) -> tuple[str, str]:
        return await self._queue.library.add_written(record, earlier, time.time())

    def is_allowed(self) -> bool:
        return not bars_everything(self._app.session, self._seats)

    def go(self, address: str) -> object:
        if self.is_allowed():
            return self.screens().go(address)
        self._app.show("study-barred")
        return None

    def take_in(self, files: list[Any]) -> object:
        if self.is_allowed():
            return self.screens().imports().take_in(files)
        self._app.say(_("The coach is back when your friend match is over."))
        return None

    def waiting(self) -> Iterator[Waiting]:
        reminder, now = Reminder.load(self._app.storage), time.time()
        if not reminder.has_done_daily(now):
            note = streak_text(reminder, now) or _("A new position every day")
            yield Waiting(_("Today's puzzle"), note, "study/puzzles/daily")
        elif reminder.due <= now:
            yield Waiting(_("Puzzles are due"), _("Try them again"), "study/puzzles/due")

    async def check(self, session: Session, command: PlayerCommand | None) -> bool:
        return not self._app.settings.tutor or await self.tutor().check(session, command)

    async def note_result(self, match: Finished) -> None:
        if match.seats:  # A match that was only watched is not the player's.
            await self._queue.library.note_result(match, time.time())

    def follow_the_table(self) -> None:
        """Reviews go on whenever no match does. A rematch can start while the last match is still under review."""
        if self._has_work and not self._is_playing():
            self._queue.wake()
        if self._app.screens.shown in SCREENS and not self.is_allowed():
            self._app.show("study-barred")
        self._follow_the_game()

    def _follow_the_game(self) -> None:
        """A game is looked into only from a few turns on, so that starting one waits for none of this."""
        session, is_over = self._app.session, False
        is_players_game = session and len(session.driver.seats) == 1 and not is_barred(session)
        if session and is_players_game and session.match.state.rolls >= FIRST_ROLLS:
            self._live.wake()
            if is_over := session.match.state.actor is None and self.is_allowed():
                self.screens().draw_card(session)
        update("result-coach", hidden=not is_over)

    def _is_playing(self) -> bool:
        session = self._app.session
        return session is not None and (session.is_running or session.is_behind) and not session.paused
