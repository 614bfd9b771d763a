"""The tables at which this browser has a seat: their own screen, and a few lines on the first."""

from typing import Any

import js
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online import links
from game.online.seats import Seat
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from game.ui.shell.markup import joined, tag
from web.friend.page import LIST, FriendPage
from web.shell.app import App
from web.shell.dom import element, fill, is_news, listen, update
from web.shell.hooks import Waiting

ON_FIRST_SCREEN = 2


class TableList:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        app.hooks.waiting.append(self._waiting)
        listen(element("friends-list"), "click", lambda event: self._give_up(event.target.closest("button")))

    def paint(self, visit: TableVisit | None) -> None:
        if self._app.screens.shown == "friends":
            tables = self._page.tables
            update("friends-none", hidden=bool(tables))
            if is_news("friends-list", "rows", rows := joined(map(_row, tables))):
                fill("friends-list", rows)

    def _waiting(self) -> list[Waiting]:
        tables = [seat for seat in self._page.tables if seat.room != self._page.room]
        shown = [seat for seat in tables if seat.stage != "finished" or seat.wanted_for or seat.unread][
            :ON_FIRST_SCREEN
        ]
        lines = [Waiting(*words.seat_lines(seat), _address(seat), urgent=bool(seat.wanted_for)) for seat in shown]
        if len(shown) < len(tables):
            count = ngettext("{n} table", "{n} tables", len(tables)).format(n=len(tables))
            lines.append(Waiting(_("Friend matches"), count, LIST))
        return lines

    async def _give_up(self, button: Any) -> None:
        for seat in self._page.tables:
            if button and seat.room == button.value:
                await self._page.give_up(seat)


def _address(seat: Seat) -> str:
    return links.JOIN + seat.room


def _row(seat: Seat) -> Markup:
    title, note = words.seat_lines(seat)
    language = js.document.documentElement.lang
    when = js.Date.new(1000 * seat.seen).toLocaleString(language, weekday="short", hour="numeric", minute="2-digit")
    lines = tag("bdi", title), " ", tag("span.note", f"{note} · {when}")
    style = ".calling" if seat.wanted_for or seat.unread else ""
    link = tag(f"a.button.explained{style}", *lines, href=f"#{_address(seat)}")
    label = _("Withdraw") if seat.stage == "invited" else _("Forget")
    return tag("li", link, tag("button.quiet", label, value=seat.room))
