"""Sits this tab down at a friend table, keeps the page in step with it, and gets up again."""

import time
from collections.abc import Callable

import js
from js import document

from game.i18n import _
from game.online import links
from game.online.credentials import Credentials
from game.online.seats import Seats
from game.rules import GameError, Terms
from game.ui.session.table_visit import TableVisit
from web.boot import release
from web.shell import dialogs
from web.shell.app import App
from web.shell.dom import listen, start
from web.shell.relay_socket import RelaySocket


class FriendPage:
    def __init__(self, app: App) -> None:
        self.visit: TableVisit | None = None
        self.is_link_mistyped = False
        self.seats = Seats(app.storage, time.time)
        self.painters: list[Callable[[TableVisit | None], None]] = [self._paint_title]
        self._app = app
        self._socket = RelaySocket(self.refresh)
        self._title: str = document.title
        app.hooks.links.append(self._follow_link)
        app.hooks.changed.append(self._page_changed)
        app.hooks.settings_changed.append(self._settings_changed)
        for target, kind in ((js.window, "online"), (js.window, "offline"), (document, "visibilitychange")):
            listen(target, kind, lambda _event: self._socket.wake())

    @property
    def address(self) -> str:
        """The address at which another device finds this page."""
        here: str = js.location.origin + js.location.pathname
        return links.page_for_others(here, self.visit and not release.RELAY and self.visit.client.site)

    @property
    def setback(self) -> str | None:
        """The code of a trouble that may pass."""
        client = self.visit and self.visit.client
        if not client or client.stopped:
            return None
        # The first failure of a line that had worked is usually mended before anyone could read about it.
        is_unreachable = self._socket.failures > client.caught_up
        return client.trouble or ("unreachable" if is_unreachable else None)

    def invite(self) -> None:
        """Opens a new table, unless the one on show still waits for its friend."""
        client = self.visit and self.visit.client
        if not client or client.stopped or client.seat_to_be != 0 or client.log.matches:
            self._sit(Credentials.new(), self._app.settings.terms)

    def enter(self, room: str) -> None:
        """Takes this browser's seat at a table, or else looks at it as a visitor."""
        seat = self.seats.find(room)
        self._sit(seat.credentials if seat else Credentials.new(room))

    def leave(self) -> None:
        self._get_up()
        self._app.close()

    def do(self, action: Callable[[TableVisit], object]) -> None:
        """Does something for the player at the table, if there is one."""
        if self.visit:
            action(self.visit)
            self._socket.flush()
            self.refresh()

    def refresh(self) -> None:
        if (visit := self.visit) and visit.follow():
            self._app.open(visit.driver, visit.bookmark())
            # Match to must show this table's terms, which another device or an earlier visit may have set.
            if visit.client.seat == 0 and self._app.settings.terms != visit.client.next_terms:
                self._app.change_settings(terms=visit.client.next_terms)
        else:
            self._app.refresh()

    def paint(self) -> None:
        for painter in self.painters:
            painter(self.visit)

    def _sit(self, credentials: Credentials, terms: Terms | None = None) -> None:
        self._get_up()
        self.visit = TableVisit(self.seats, credentials, self._socket.flush, terms)
        if not terms:
            _set_fragment(links.invitation("", credentials.room))
        self._app.open(self.visit.driver)
        self._socket.start(links.socket_address(js.location.origin, release.RELAY, credentials.room), self.visit.client)

    def _get_up(self) -> None:
        self._socket.stop()
        self.visit, self.is_link_mistyped = None, False
        if links.is_ours(js.location.hash[1:]):
            _set_fragment("")

    async def _follow_link(self, fragment: str) -> bool:
        if not links.is_ours(fragment):
            return False
        try:
            found = links.read(fragment)
        except GameError:
            self.leave()
            self.is_link_mistyped = True
            self.paint()
            return True
        if isinstance(found, Credentials):
            _set_fragment("")  # The secret stays out of the address bar.
            self._app.refresh()
            start(self._move_seat(found))
        else:
            self.enter(found)
        return True

    async def _move_seat(self, credentials: Credentials) -> None:
        held = self.seats.find(credentials.room)
        if held and held.credentials.secret == credentials.secret:
            self._sit(max(held.credentials, credentials, key=lambda each: each.length))
            return
        if held and held.stage != "gone":
            self._sit(held.credentials)  # A link must not take away the seat that this browser has.
            return
        warning = _("Do this only with a private link that you made yourself. Whoever made it can play in your place.")
        if await dialogs.confirm(_("Move your seat to this device?"), warning, _("Play here")):
            self._sit(credentials)

    def _page_changed(self) -> None:
        visit, session = self.visit, self._app.session
        if visit and not (session and session.driver is visit.driver):
            self._get_up()  # Another match has taken the board.
        elif visit and visit.client.seat is not None and not js.location.hash:
            _set_fragment(links.invitation("", visit.client.credentials.room))  # So that a reload comes back here.
        elif session and session.phase not in ("paused", "match-over"):
            self.is_link_mistyped = False
        self.paint()

    def _settings_changed(self) -> None:
        # A hidden tab is only hearing of what was chosen for another table.
        if (visit := self.visit) and visit.client.seat_to_be == 0 and not document.hidden:
            visit.client.propose(self._app.settings.terms)
            self._socket.flush()

    def _paint_title(self, visit: TableVisit | None) -> None:
        title = _("● Your turn · {title}").format(title=self._title) if visit and visit.is_my_turn else self._title
        if document.title != title:
            document.title = title


def _set_fragment(fragment: str) -> None:
    js.history.replaceState(None, "", js.location.pathname + js.location.search + fragment)
