"""The table on show: the addresses that lead to it, its socket, and its place on the board."""

import asyncio
import time
from collections.abc import Callable

import js

from game.i18n import _
from game.online import links
from game.online.credentials import Credentials
from game.online.seats import Seat, Seats
from game.rules import GameError, Terms
from game.ui.friend import tables, words
from game.ui.friend.driver import SLOW_SECONDS
from game.ui.friend.table_visit import TableVisit
from web.friend.other_tables import OtherTables
from web.friend.push import Push
from web.shell import dialogs, places, sharing
from web.shell.app import App
from web.shell.dom import start
from web.shell.relay_socket import RelaySocket, on_waking

LIST, NEW = "friends", "friends/new"


class FriendPage:
    def __init__(self, app: App) -> None:
        self.visit: TableVisit | None = None
        self.is_link_mistyped = False
        self.is_offered_again = False  # The table on show is an earlier invitation, in place of a new one.
        self.seats = Seats(app.storage, time.time)
        self.others = OtherTables(self.seats, self._pass_on_news, app.match_ended)
        self.push = Push(self._pass_on_news)
        self._is_unchecked = False  # Whether that invitation is still open has yet to be heard.
        self._wants_rematch = False
        self.painters: list[Callable[[TableVisit | None], None]] = []
        self._app = app
        self._socket = RelaySocket(self.refresh)
        app.hooks.changed.append(self._page_changed)
        app.storage.make_room.insert(0, self.seats.make_room)
        on_waking(self._pass_on_news)

    @property
    def address(self) -> str:
        return sharing.page_address(self.visit.client.site if self.visit else None)

    @property
    def room(self) -> str | None:
        return self.visit.client.credentials.room if self.visit else None

    @property
    def tables(self) -> list[Seat]:
        """All at which this browser has a seat, as they stand now."""
        visit = self.visit
        here = [visit.seat] if visit and visit.client.seat is not None and not visit.client.stopped else []
        return tables.in_order(here + self.others.seats)

    @property
    def setback(self) -> str | None:
        """The code of a trouble that may pass."""
        client = self.visit and self.visit.client
        if not client or client.stopped:
            return None
        return client.trouble or ("unreachable" if self._socket.is_unreachable(client.caught_up) else None)

    async def follow(self, address: str) -> None:
        self.is_link_mistyped = False
        if address == NEW:
            self._invite()
        elif not links.is_ours(address):
            self._app.show("friends")
        else:
            await self._follow_link(address)

    def enter(self, room: str, *, from_other_device: bool = False) -> None:
        """Takes this browser's seat at a table, or else looks at it as a visitor."""
        seat = self.seats.find(room)
        self._sit(seat.credentials if seat else Credentials.new(room), from_other_device=from_other_device)

    def open_table(self) -> None:
        self._sit(Credentials.new(), self._app.settings.terms)

    def play_again(self, pair: str) -> None:
        """At the two friends' table if it is still there, and otherwise by a new link on the same terms."""
        if seat := tables.table_with(pair, self.tables):
            self.enter(seat.room)
            self._wants_rematch = seat.stage == "finished"
        elif rival := self.seats.rivals.by_pair().get(pair):
            self._sit(Credentials.new(), Terms.from_json(rival.terms))

    def see_results(self) -> None:
        """The list of tables is in sight."""
        if self.visit:
            self.visit.see_result()
        unseen = [seat.room for seat in self.others.seats if seat.wanted_for == "result"]
        for stored in filter(None, map(self.seats.find, unseen)):
            self.seats.save(stored.having_seen_result())
        if unseen:
            self.others.reload_seats(but=self.room)

    def leave(self) -> None:
        self.is_link_mistyped = False
        self._app.go("")

    async def give_up(self, seat: Seat) -> None:
        """Withdraws an invitation or resigns a match, after asking, and then forgets the seat."""
        questions = {
            "invited": (_("Withdraw the invitation?"), _("Its link will stop working."), _("Withdraw")),
            "playing": (_("Forget this match?"), _("You resign it, and lose your seat."), _("Resign and forget")),
        }
        if seat.stage in questions and not await dialogs.confirm(*questions[seat.stage], "danger"):
            return
        visit = self.visit if seat.room == self.room else None
        begun = _("The match has just begun, so the table is kept.")
        if visit and visit.client.log.playing and seat.stage != "playing":
            self._app.say(begun)
            return
        if visit:
            self.leave() if self._app.screens.is_at_table else self._app.table.close()
        outcome = await self.others.give_up(seat)
        if outcome.finds_match_under_way:
            self.enter(seat.room)
            self._app.say(begun)
        elif outcome.is_done or (seat.stage == "finished" and not seat.has_agreed):
            self.seats.remove(seat.room)
        else:
            self._app.say(_("The server cannot be reached, so the table is kept for now."))
        self.reload_seats()

    def do(self, action: Callable[[TableVisit], object]) -> None:
        """Does something for the player at the table, if there is one."""
        if self.visit:
            action(self.visit)
            self._socket.flush()
            self.refresh()

    def reload_seats(self) -> None:
        self.others.reload_seats(but=self.room)
        self._pass_on_news()

    def refresh(self) -> None:
        visit = self.visit
        if visit and self._is_unchecked and (visit.client.log.matches or visit.client.stopped):
            visit.follow()
            self.open_table()  # The earlier invitation has been taken up, or is gone.
            return
        if visit and visit.client.live:
            self._is_unchecked = False
            if self._wants_rematch:
                self._wants_rematch = False
                visit.client.decide({"type": "rematch"})
                self._socket.flush()
        if visit and visit.follow():
            self._app.table.open(visit.driver, visit.bookmark())
        else:
            self._app.refresh()
        while visit and visit.client.talk.refused:
            self._app.say(words.refusal(*visit.client.talk.refused.pop()))
        self.push.use(visit.client.talk.push_key if visit else None)

    def paint(self) -> None:
        for painter in self.painters:
            painter(self.visit)

    def _invite(self) -> None:
        """The friend may be on the way to an earlier table, or waiting there, so that one is offered first."""
        client = self.visit and self.visit.client
        earlier = [seat for seat in self.tables if seat.stage == "invited"]
        is_known = client and not client.stopped and client.log.length >= client.credentials.length
        if client and is_known and client.seat_to_be == 0 and not client.log.matches:
            self._app.show(places.TABLE)
        elif earlier:
            self._sit(earlier[0].credentials)
            self.is_offered_again = self._is_unchecked = True
        else:
            self.open_table()

    async def _follow_link(self, address: str) -> None:
        try:
            found = links.read(address)
        except GameError:
            self._app.go("", replace=True)
            self._app.matches.pause()
            self.is_link_mistyped = True
            self._app.refresh()
            return
        if isinstance(found, Credentials):
            self._app.go("", replace=True)  # The secret stays out of the address bar.
            start(self._move_seat(found))
        elif self.visit and found == self.room and not self.visit.client.stopped:
            self._app.show(places.TABLE)
        else:
            self.enter(found)

    async def _move_seat(self, credentials: Credentials) -> None:
        if own := tables.own_seat(self.seats.find(credentials.room), credentials):
            self._sit(own, from_other_device=own.secret == credentials.secret)
        elif await sharing.trusts_private_link(_("Move your seat to this device?"), _("Play here")):
            self._sit(credentials, from_other_device=True)

    def _sit(self, credentials: Credentials, terms: Terms | None = None, *, from_other_device: bool = False) -> None:
        self._socket.stop()
        visit = self.visit = TableVisit(self.seats, credentials, self._transmit, terms)
        visit.client.takes_seat |= from_other_device
        self.is_offered_again = self._is_unchecked = self._wants_rematch = False
        # A new table has no address of its own until the relay has opened it.
        places.write_address(NEW if terms else links.JOIN + credentials.room, replace=bool(places.current()))
        self._app.table.open(visit.driver)
        self._app.show(places.TABLE)
        js.window.scrollTo(0, 0)
        self.reload_seats()
        start(self._connect(visit))

    async def _connect(self, visit: TableVisit) -> None:
        for _step in visit.restore():
            await asyncio.sleep(0)
            if visit is not self.visit:
                return
        if visit is self.visit:
            self._tell_reach(visit)
            self._socket.start(visit.seat.room, visit.client)
            self.refresh()

    def _transmit(self) -> None:
        self._socket.flush()
        asyncio.get_event_loop().call_later(SLOW_SECONDS + 0.1, self._say_if_slow)

    def _say_if_slow(self) -> None:
        if self.visit and self.visit.client.credentials.pending:
            self.refresh()

    def _page_changed(self) -> None:
        visit, session = self.visit, self._app.session
        if visit and not (session and session.driver is visit.driver):  # Another match has taken the board.
            self._socket.stop()
            self.visit = None
            self.reload_seats()
        elif visit and visit.seat.is_slow and visit.driver.seats and self._is_with_coach:
            self._app.table.close()  # The coach works on what is on the table, and may see all but this match.
            return
        elif visit and visit.client.seat is not None and places.current() == NEW:
            self._app.router.set_address(links.JOIN + visit.client.credentials.room)
        elif session and session.phase not in ("paused", "match-over"):
            self.is_link_mistyped = False
        if self.visit:
            self._tell_reach(self.visit)
            if self._app.screens.is_at_table and not js.document.hidden:
                self.visit.see_result()
        self.paint()

    @property
    def _is_with_coach(self) -> bool:
        return not self._app.screens.is_at_table and places.first_word(places.current()) in ("study", "position")

    def _pass_on_news(self) -> None:
        self.others.tell_reach(js.document.hidden, self.push.subscription)
        self.push.use(self.others.push_key)
        self._app.refresh()

    def _tell_reach(self, visit: TableVisit) -> None:
        """No clock may start against a player who does not see the board, wherever else in the site they are."""
        client = visit.client
        would_start_clock = (client.next_terms.clock or client.clock) and not (client.clock and client.clock.is_running)
        is_elsewhere = self._is_unchecked or (bool(would_start_clock) and not self._app.screens.is_at_table)
        client.talk.set_reach(js.document.hidden or is_elsewhere, self.push.subscription)
        self._socket.flush()
