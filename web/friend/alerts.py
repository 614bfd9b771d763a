"""Leads the player to a table that is out of sight: by a notice, and through the tab."""

import asyncio

import js

from game.i18n import _
from game.online import links
from game.ui.friend import words
from game.ui.friend.alerts import Alert, Alerts
from game.ui.friend.table_visit import TableVisit
from web.friend.page import FriendPage
from web.shell import attention
from web.shell.app import App
from web.shell.dom import element, is_news, on_click, start, update

WAY_BACK_SECONDS = 8


class AlertNotice:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        self._alerts = Alerts()
        self._left: Alert | None = None
        self._visit: TableVisit | None = None
        element("toasts").append(element("call-notice"))
        on_click("call-close", self._dismiss)

    def paint(self, visit: TableVisit | None) -> None:
        page, is_hidden = self._page, js.document.hidden
        on_show = page.room if self._app.screens.is_at_table else None
        tables = [seat for seat in page.tables if not page.others.is_attended(seat.room)]
        for alert in self._alerts.follow(tables, on_show, is_hidden):
            attention.ring(alert.text, alert.room)
        if is_news("call-notice", "seen", None if is_hidden else on_show) and on_show and not is_hidden:
            start(attention.take_back(on_show))
        self._show_way_back(visit)
        if self._left and self._left.room not in {seat.room for seat in page.tables}:
            self._left = None
        self._paint_notice(on_show)
        waiting = self._alerts.waiting
        titles = [*map(words.wanted_title, waiting.values())]
        attention.mark_tab(self._app, "friends", titles, is_in_view=waiting.keys() <= {on_show})

    def _show_way_back(self, visit: TableVisit | None) -> None:
        left, self._visit = self._visit, visit
        if left and left is not visit and left.driver.seats and left.client.log.playing and not left.seat.is_slow:
            timed = _("Back to your match with {name}: the clock is running")
            text = timed if left.client.clock and left.client.clock.is_running else _("Back to your match with {name}")
            self._left = Alert(left.seat.room, text.format(name=left.friend))
            asyncio.get_event_loop().call_later(WAY_BACK_SECONDS, self._let_lapse, self._left)

    def _let_lapse(self, notice: Alert) -> None:
        if self._left is notice:
            self._left = None
            self._page.paint()

    def _dismiss(self) -> None:
        self._alerts.notice = self._left = None
        self._page.paint()

    def _paint_notice(self, on_show: str | None) -> None:
        notice = self._alerts.notice or self._left
        is_due = notice and notice.room != on_show and self._app.screens.shown != "friends"
        update("call-notice", hidden=not is_due)
        if notice:
            update("call-link", textContent=notice.text, href=f"#{links.JOIN}{notice.room}")
