"""Takes the player to the place that an address names."""

from typing import Any

from js import document

from game.i18n import _
from game.ui.session.session import Session
from web.shell import places
from web.shell.dom import close_all, listen, start, update
from web.shell.features import Features
from web.shell.hooks import Hooks
from web.shell.notices import say
from web.shell.places import TABLE, ScreenSwitch
from web.shell.table import Table


class Router:
    def __init__(self, screens: ScreenSwitch, table: Table, features: Features, hooks: Hooks) -> None:
        self.screens, self._table, self._features, self._hooks = screens, table, features, hooks
        self._reached = self._table_address = ""  # The address of the place on show, and the table's.
        self._left: Session | None = None  # It was paused only because the player went to another place.
        self._failed: str | None = None  # An address whose place could not be loaded.
        listen(document, "click", self._try_again)

    def go(self, address: str, *, replace: bool = False) -> None:
        places.write_address(address, replace=replace)
        start(self.follow_address(), at_once=True)

    def set_address(self, address: str) -> None:
        """Renames the place on show, and adds nothing to the history, unless the player is on the way to another."""
        if places.current() != self._reached:
            return
        if self.screens.is_at_table and self._reached == self._table_address:
            self._table_address = address
        self._reached = address
        places.write_address(address, replace=True)

    async def follow_address(self) -> None:
        address = places.current()
        word, self._failed = places.first_word(address), None
        close_all()
        if word not in places.FOLDERS:
            self._table.matches.close()
            self.show(TABLE)
            if address:
                say(_("This link is not one that the game knows. It may have been cut short."))
        elif not await self._features.require(places.FOLDERS[word]):
            self._failed = address
        elif address == places.current():
            self._reached = address
            start(self._hooks.places[word](address), at_once=True)

    def _try_again(self, event: Any) -> object:
        """A link to the address that the page has already changes nothing, so the browser would not tell of it."""
        if self._failed == places.current() and (link := event.target.closest("a")) and link.hash == f"#{self._failed}":
            return self.follow_address()
        return None

    def show(self, screen: str) -> None:
        """Shows the element with this id. The match in the page waits while the player is anywhere else."""
        matches = self._table.matches
        session, self._reached = matches.session, places.current()
        if screen == TABLE:
            self._table_address = places.current()
            if session and session is self._left and not matches.is_elsewhere:
                matches.resume()
            self._left = None
        elif self.screens.is_at_table and session and not session.paused:
            self._left = session
            matches.pause()
        self.screens.show(screen)
        is_away = screen != TABLE and session is not None and session.is_running
        update("to-table", hidden=not is_away, href=f"#{self._table_address}")
        self._table.refresh()
