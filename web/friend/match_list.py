"""The sheet of friend matches: this table, and the others at which this browser has a seat."""

from typing import Any

import js
from markupsafe import Markup

from game.formats.storage import PREFIX
from game.i18n import _, ngettext
from game.online import links
from game.online.seats import Seat
from game.ui.markup import joined, tag
from game.ui.session.table_visit import TableVisit
from web.friend import sharing, words
from web.friend.page import FriendPage
from web.shell import dialogs
from web.shell.app import App
from web.shell.dom import element, fill, listen, on_click, update


class MatchList:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._open_count: int | None = None  # Counted again only when it may have changed.
        element("stage").append(element("matches-reminder"))
        menu = element("friend-menu")
        app.hooks.more.append(lambda: menu)
        for opener in ("matches-reminder", "matches-open"):
            on_click(opener, self._open)
        on_click("table-leave", self._leave)
        on_click("seat-copy", self._copy)
        on_click("seat-qr", lambda: sharing.show_qr_code("seat-link"))
        listen(element("table-name"), "change", lambda event: page.do(lambda it: it.rename(event.target.value)))
        listen(element("matches-list"), "click", lambda event: self._choose(event.target.closest("button")))
        listen(js.window, "storage", self._heed_other_tab)

    def paint(self, visit: TableVisit | None) -> None:
        session = self._app.session
        is_free = not visit and (not session or session.phase in ("paused", "match-over"))
        if not is_free:
            self._open_count = None
        elif self._open_count is None:
            self._open_count = sum(seat.stage != "finished" for seat in self._page.seats.listed())
        count = self._open_count or 0
        text = ngettext("{n} open friend match", "{n} open friend matches", count).format(n=count)
        update("matches-reminder", hidden=not count, textContent=text)
        if element("matches-sheet").open:
            self._paint_table(visit)

    def _paint_table(self, visit: TableVisit | None) -> None:
        is_seated = bool(visit and visit.client.seat is not None and not visit.client.stopped)
        update("this-table", hidden=not is_seated)
        if visit and is_seated:
            update("table-tally", textContent=words.tally_line(visit.client.log, visit.driver.seat))
            update("seat-link", value=links.seat_link(self._page.address, visit.client.credentials))

    def _paint_list(self) -> None:
        visit = self._page.visit
        here = visit and visit.client.credentials.room
        seats = [seat for seat in self._page.seats.listed() if seat.credentials.room != here]
        fill("matches-list", joined(map(_row, seats)))
        element("matches-none").hidden = bool(seats)
        self._open_count = None
        self._page.paint()

    def _open(self) -> None:
        if visit := self._page.visit:
            element("table-name").value = visit.client.talk.names[visit.driver.seat]
        element("seat-details").open, element("seat-copied").textContent = False, ""
        element("matches-sheet").showModal()
        self._paint_list()

    def _leave(self) -> None:
        element("matches-sheet").close()
        self._page.leave()

    async def _copy(self) -> None:
        element("seat-copied").textContent = await sharing.copy("seat-link")

    async def _choose(self, chosen: Any) -> None:
        if chosen and chosen.className == "explained":
            element("matches-sheet").close()
            self._page.enter(chosen.value)
        elif chosen:
            question = _("Forget this match?"), _("This browser will lose its seat at that table.")
            if await dialogs.confirm(*question, _("Forget"), "danger"):
                self._page.seats.remove(chosen.value)
                self._paint_list()

    def _heed_other_tab(self, event: Any) -> None:
        if str(event.key).startswith(f"{PREFIX}friend"):
            self._open_count = None
            self._page.paint()


def _row(seat: Seat) -> Markup:
    (name, note), room = words.seat_lines(seat), seat.credentials.room
    resume = tag("button.explained", tag("bdi", name), " ", tag("span.note", note), value=room)
    return tag("li", resume, tag("button.quiet", _("Forget"), value=room))
