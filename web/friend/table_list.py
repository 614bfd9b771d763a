"""The tables at which this browser has a seat, and the friends whom it has played: a screen, and lines on the first."""

import time
from typing import Any

import js
from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.rivals import Rival
from game.online.seats import Seat
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from game.ui.shell.markup import joined, tag
from web.friend.page import LIST, FriendPage
from web.shell import dialogs, sharing
from web.shell.app import App
from web.shell.dom import element, listen, on_button, update
from web.shell.hooks import Waiting

ON_FIRST_SCREEN = 2


class TableList:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        app.hooks.waiting.append(self._waiting)
        on_button("friends-list", self._give_up)
        listen(element("rivals-list"), "click", lambda event: self._tap_rival(event.target.closest("button")))
        sharing.add_paste_form(app, "friends")

    def paint(self, visit: TableVisit | None) -> None:
        if self._app.screens.shown != "friends":
            return
        tables, rivals = self._page.tables, self._page.seats.rivals.by_pair()
        update("friends-none", hidden=bool(tables))
        update("rivals", hidden=not rivals)
        update("friends-list", innerHTML=joined(map(_row, tables)))
        update("rivals-list", innerHTML=joined(_rival_row(*it) for it in reversed(rivals.items())))
        if not js.document.hidden:
            self._page.see_results()

    def _waiting(self) -> list[Waiting]:
        tables = [seat for seat in self._page.tables if seat.room != self._page.room]
        shown = [it for it in tables if it.stage != "finished" or it.wanted_for or it.unread][:ON_FIRST_SCREEN]
        lines = [Waiting(*words.seat_lines(it, time.time()), it.address, urgent=bool(it.wanted_for)) for it in shown]
        if len(shown) < len(tables):
            count = ngettext("{n} table", "{n} tables", len(tables)).format(n=len(tables))
            lines.append(Waiting(_("Friend matches"), count, LIST))
        return lines

    async def _give_up(self, room: str) -> None:
        for seat in self._page.tables:
            if seat.room == room:
                await self._page.give_up(seat)

    async def _tap_rival(self, button: Any) -> None:
        if button and button.name == "play":
            self._page.play_again(button.value)
        elif button and await dialogs.confirm(_("Forget this score?"), button.ariaLabel, _("Forget"), "danger"):
            self._page.seats.rivals.forget(button.value)
            self._page.paint()


def _row(seat: Seat) -> Markup:
    title, note = words.seat_lines(seat, time.time())
    if not (seat.is_slow and seat.stage == "playing"):
        when, language = js.Date.new(1000 * seat.seen), js.document.documentElement.lang
        day = {"weekday": "short"} if time.time() - seat.seen < 6 * 24 * 3600 else {"day": "numeric", "month": "short"}
        note += f" · {when.toLocaleString(language, hour='numeric', minute='2-digit', **day)}"
    style = ".calling" if seat.wanted_for or seat.unread else ""
    link = tag(f"a.button.explained{style}", tag("bdi", title), " ", tag("span.note", note), href=f"#{seat.address}")
    label = _("Withdraw") if seat.stage == "invited" else _("Forget")
    return tag("li", link, tag("button.quiet", label, value=seat.room))


def _rival_row(pair: str, rival: Rival) -> Markup:
    name = rival.name or _("Friend")
    title = tag("bdi", _("Play {name} again").format(name=name))
    play = tag("button.explained", title, " ", tag("span.note", words.tally_line(rival.score)), name="play", value=pair)
    forget = _("Forget the score with {name}").format(name=name)
    return tag("li", play, tag("button.quiet", _("Forget"), value=pair, aria_label=forget))
