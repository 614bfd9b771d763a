"""What a table offers beside the board: watchers, notifications, the player's name, and moving or leaving the seat."""

from game.i18n import _
from game.online import links
from game.online.protocol import club_of
from game.ui.friend import tables, words
from game.ui.friend.table_visit import TableVisit
from web.friend.cards import show_qr_code
from web.friend.page import FriendPage
from web.shell import attention, sharing
from web.shell.app import App
from web.shell.dom import element, listen, on_click, update, write


class TablePanel:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._app, self._page = app, page
        element("turn").before(element("next-table"))
        element("table-extras").append(element("table-panel"))
        on_click("table-open", self._open)
        on_click("table-leave", page.leave)
        for name in ("table", "invite", "away"):
            on_click(f"{name}-notify", self._ask)
        for box in ("seat", "watch"):
            listen(element(f"{box}-copy"), "click", lambda event: self._copy(event.target.value))
            listen(element(f"{box}-qr"), "click", lambda event: show_qr_code(f"{event.target.value}-link"))
        listen(element("table-name"), "change", lambda event: page.do(lambda it: it.rename(event.target.value)))
        listen(element("table-watchable"), "change", lambda event: self._allow_watchers(event.target.checked))

    def paint(self, visit: TableVisit | None) -> None:
        update("table-panel", hidden=not (visit and visit.driver.number))
        update("table-panel", className="watching" if visit and visit.client.is_watching else "")
        self._paint_way_on(visit)
        if not visit:
            return
        client = visit.client
        is_seated = client.seat is not None and not client.stopped
        for name in ("table", "invite", "away"):
            update(f"{name}-notify", hidden=not (is_seated and self._may_ask(visit)))
        for name in ("table", "invite"):
            update(f"{name}-no-push", hidden=not (is_seated and self._has_no_push(visit)))
        is_slow = is_seated and client.log.is_slow and client.log.playing
        update("last-game", textContent=words.last_game(client.match, visit.driver.seat) if is_slow else "")
        update("table-watchers", textContent=_("You are watching") if client.is_watching else visit.driver.audience)
        update("table-open", hidden=not is_seated)
        if element("table-sheet").open:
            self._paint_sheet(visit) if is_seated else element("table-sheet").close()

    def _paint_way_on(self, visit: TableVisit | None) -> None:
        """Once the relay has this table's move, the next table that waits is one tap away."""
        session, waiting = self._app.session, []
        is_free = visit and visit.driver.number and visit.client.live and not visit.client.credentials.pending
        if visit and is_free and visit.seat.is_slow and not visit.is_my_turn and session and not session.is_behind:
            waiting = tables.next_to_play(self._page.others.seats, visit.seat.room)
        update("next-table", hidden=not waiting)
        if waiting:
            label = _("Next match: {name}").format(name=waiting[0].friend or _("Friend"))
            label += f" (+{len(waiting) - 1})" if len(waiting) > 1 else ""
            update("next-table", textContent=label, href=f"#{waiting[0].address}")

    def _has_no_push(self, visit: TableVisit) -> bool:
        """Where a player would count on it: after a refusal, or at a slow table."""
        client = visit.client
        is_impossible = client.live and (not client.talk.push_key or attention.permission() == "denied")
        is_refused = self._page.push.has_failed or client.talk.is_push_refused
        return visit.seat.stage != "finished" and (is_refused or (is_impossible and visit.seat.is_slow))

    def _may_ask(self, visit: TableVisit) -> bool:
        return visit.seat.stage != "finished" and attention.permission() == "default"

    def _paint_sheet(self, visit: TableVisit) -> None:
        client, address = visit.client, self._page.address
        talk, room = client.talk, client.credentials.room
        is_barred = talk.locked or talk.private[1 - visit.driver.seat]
        is_watchable = not (is_barred or talk.private[visit.driver.seat])
        update("table-tally", textContent=words.tally_line(visit.tally))
        update("table-saving", hidden=not (talk.is_saving("name") or talk.is_saving("private")))
        update("table-naming", hidden=bool(club_of(room)))
        update("table-watchable", disabled=is_barred)
        if not talk.is_saving("private"):
            element("table-watchable").checked = is_watchable
        update("table-unwatchable", hidden=not is_barred)
        update("watch-sharing", hidden=not is_watchable)
        update("watch-link", value=f"{address}#{links.WATCH}{room}")
        update("seat-link", value=links.seat_link(address, client.credentials))

    def _open(self) -> None:
        if visit := self._page.visit:
            element("table-name").value = visit.client.talk.names[visit.driver.seat]
        element("seat-details").open = False
        for box in ("seat", "watch"):
            write(f"{box}-copied", "")
        element("table-sheet").showModal()
        self._page.paint()

    def _allow_watchers(self, allowed: bool) -> None:
        self._page.do(lambda visit: visit.client.talk.set({"type": "private", "private": not allowed}))

    async def _ask(self) -> None:
        await self._page.push.ask()
        self._page.paint()

    async def _copy(self, box: str) -> None:
        write(f"{box}-copied", await sharing.copy_link(f"{box}-link"))
