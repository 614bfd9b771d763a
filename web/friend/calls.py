"""Calls the player to a table that is out of sight: by a notice, the tab's title and icon, a sound, a notification."""

import asyncio
from contextlib import suppress

import js
from pyodide.ffi import JsException

from game.i18n import _
from game.online import links
from game.online.seats import Seat
from game.ui.board.sounds import Beat
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from web.board import sound
from web.friend import push
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, is_news, on_click, start, update

CHIME = (Beat(0, 0.2, 784, 0.5), Beat(0.16, 0.2, 1047, 0.8))
WAY_BACK_SECONDS = 8


class Calls:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._known: dict[str, Seat] = {}
        self._notice: tuple[str, str] | None = None  # A room, and what there is to say of it.
        self._left: tuple[str, str] | None = None
        self._visit: TableVisit | None = None
        self._icon = js.document.querySelector("link[rel=icon]")
        self._plain_icon = self._icon.href, self._icon.type
        element("toasts").append(element("call-notice"))
        on_click("call-close", self._dismiss)

    def paint(self, visit: TableVisit | None) -> None:
        page, is_hidden = self._page, js.document.hidden
        on_show = page.room if self._app.screens.is_at_table else None
        seats = {seat.credentials.room: seat for seat in page.tables}
        seats = {room: seat for room, seat in seats.items() if not page.others.is_attended(room)}
        for room, seat in seats.items():
            if (room != on_show or is_hidden) and (text := words.news(self._known.get(room), seat)):
                self._notice = room, text
                _ring(room, text, is_hidden)
            elif room in self._known and self._notice == (room, words.call_line(self._known[room])):
                self._notice = room, words.call_line(seat)  # The friend's name comes just after the friend.
        self._known = seats
        if is_news("call-notice", "other", page.other_call) and page.other_call:
            _ring("", page.other_call, is_hidden)
        calling = {room: seat for room, seat in seats.items() if seat.call or seat.unread}
        if self._notice and self._notice[0] not in calling.keys() - {on_show}:
            self._notice = None
        if is_news("call-notice", "seen", None if is_hidden else on_show) and on_show and not is_hidden:
            start(push.take_back(on_show))
        self._show_way_back(visit)
        if self._left and self._left[0] not in {seat.credentials.room for seat in page.tables}:
            self._left = None
        self._paint_notice(on_show)
        self._paint_tab([name for name in (page.other_call, *map(words.call_name, calling.values())) if name])

    def _show_way_back(self, visit: TableVisit | None) -> None:
        left, self._visit = self._visit, visit
        if left and left is not visit and left.seat.stage == "playing" and left.client.seat is not None:
            timed = _("Back to your match with {name}: the clock is running")
            text = timed if left.client.clock and left.client.clock.is_running else _("Back to your match with {name}")
            self._left = left.client.credentials.room, text.format(name=left.friend)
            asyncio.get_event_loop().call_later(WAY_BACK_SECONDS, self._let_lapse, self._left)

    def _let_lapse(self, notice: tuple[str, str]) -> None:
        if self._left is notice:
            self._left = None
            self._page.paint()

    def _dismiss(self) -> None:
        self._notice = self._left = None
        self._page.paint()

    def _paint_notice(self, on_show: str | None) -> None:
        notice = self._notice or self._left
        is_due = notice and notice[0] != on_show and self._app.screens.shown != "friends"
        update("call-notice", hidden=not is_due)
        if notice:
            update("call-link", textContent=notice[1], href=f"#{links.JOIN}{notice[0]}")

    def _paint_tab(self, calling: list[str]) -> None:
        title = self._app.screens.title
        if calling:
            title = f"● {calling[0]} · {title}"
        if js.document.title != title:
            js.document.title = title
        if is_news("call-notice", "badge", len(calling)):
            self._icon.href, self._icon.type = (_icon_with_dot(), "image/png") if calling else self._plain_icon
            start(_set_app_badge(len(calling)))


def _ring(room: str, text: str, is_hidden: bool) -> None:
    sound.play(CHIME)
    if is_hidden:
        start(push.notify(room, text))


def _icon_with_dot() -> str:
    canvas = js.document.createElement("canvas")
    canvas.width = canvas.height = 64
    pen = canvas.getContext("2d")
    with suppress(JsException):  # The picture failed to load, and the dot alone will do.
        pen.drawImage(element("brand").querySelector("img"), 0, 0, 64, 64)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = "#e0301e", "#fff", 4
    pen.arc(46, 18, 16, 0, 7)
    pen.fill()
    pen.stroke()
    return str(canvas.toDataURL())


async def _set_app_badge(count: int) -> None:
    with suppress(AttributeError, JsException):  # Only an installed app has one.
        await js.navigator.setAppBadge(count)
