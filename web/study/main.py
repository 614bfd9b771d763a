"""The coach: where it plugs into the page. The rest of it is imported only when it is first wanted."""

import time
from functools import cached_property
from typing import TYPE_CHECKING, Any

import js

from game.i18n import _
from game.online.seats import Seats
from game.ui.analysis.access import LINK, has_finished_game, is_barred, may_be_helped
from game.ui.session.session import Session
from web.shell.app import App
from web.shell.dom import close_all, element, listen
from web.shell.hooks import EndButton

if TYPE_CHECKING:
    from game.history.store import JournalStore
    from web.study.screens import Screens


def install(app: App) -> None:
    coach, hooks = _Coach(app), app.hooks
    app.bind_settings({"tutor": "tutor"})
    hooks.more.insert(0, coach.menu)
    hooks.endings.append(EndButton(_("Review"), lambda: coach.open("review"), coach.is_allowed))
    hooks.endings.append(EndButton(_("Dice"), lambda: coach.open("dice"), coach.is_allowed))
    hooks.before_done.append(coach.check_play)
    hooks.match_ended.append(lambda session: coach.store.note(session.driver, time.time()))
    app.storage.make_room.append(lambda: coach.store.give_way())
    hooks.changed.append(coach.leave_if_barred)
    hooks.links.append(coach.follow_link)
    listen(
        element("coach-entries"),
        "click",
        lambda event: (hit := event.target.closest("button")) and coach.open(hit.value),
    )
    listen(js.document, "dragover", _claim_files)
    listen(js.document, "drop", lambda event: _claim_files(event) and coach.take_in(event.dataTransfer.files.item(0)))
    if app.session and app.session.phase in ("game-over", "match-over"):
        app.refresh()  # A reload has drawn the result's card without the coach's buttons.


def _claim_files(event: Any) -> bool:
    """Left to itself, the browser would leave the game to show a dropped file."""
    has_files = bool(event.dataTransfer and "Files" in list(event.dataTransfer.types))
    if has_files:
        event.preventDefault()
    return has_files


class _Coach:
    def __init__(self, app: App) -> None:
        self._app = app
        self._menu = element("coach-menu")
        self._seats = Seats(app.storage, time.time)
        self._was_barred = False

    @cached_property
    def store(self) -> "JournalStore":
        from game.history.store import JournalStore

        return JournalStore(self._app.storage)

    @cached_property
    def _screens(self) -> "Screens":
        from web.study.screens import Screens

        return Screens(self._app, self.store)

    def is_allowed(self) -> bool:
        return not (is_barred(self._app.session) or self._seats.is_playing)

    def menu(self) -> Any:
        session, is_allowed = self._app.session, self.is_allowed()
        needs = {"best-play": may_be_helped(session), "review": has_finished_game(session), "dice": session}
        for button in self._menu.querySelectorAll("button"):
            button.disabled = not needs.get(button.value, True)
        self._menu.querySelector("#coach-offer").hidden = not is_allowed
        self._menu.querySelector("#coach-barred").hidden = is_allowed
        return self._menu

    def open(self, name: str) -> object:
        return self._screens.open(name) if self._admit() else None

    def take_in(self, file: Any) -> object:
        return self._screens.take_in(file) if self._admit() else None

    async def follow_link(self, fragment: str) -> bool:
        if not fragment.startswith(LINK):
            return False
        js.history.replaceState(None, "", js.location.href.partition("#")[0])
        if self._admit():
            close_all()
            self._screens.position.show_link(fragment)
        return True

    async def check_play(self, session: Session) -> bool:
        return not self._app.settings.tutor or await self._screens.tutor.check(session)

    def leave_if_barred(self) -> None:
        """A rematch can start while the last match is still under review."""
        was_barred, self._was_barred = self._was_barred, is_barred(self._app.session)
        if self._was_barred and not was_barred:
            close_all()

    def _admit(self) -> bool:
        if not self.is_allowed():
            self._app.say(_("The coach is back when your friend match is over."))
        return self.is_allowed()
