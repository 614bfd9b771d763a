"""This tab's sockets to clubs. One stays open while its club is on show, or may have a table for the player."""

import time
from collections.abc import Callable

import js
from js import document

from game.i18n import _
from game.online import links
from game.online.club.client import ClubClient, Membership, Memberships
from game.online.club.links import Link
from game.online.protocol import LOUNGE, club_of
from game.online.seats import Seat, Seats
from game.rules.json_fields import Json
from game.ui.club import words
from web.boot import release
from web.shell import places, transfer
from web.shell.app import App
from web.shell.dom import element, listen, start, update
from web.shell.hooks import EndButton, Waiting
from web.shell.relay_socket import RelaySocket


class Visit:
    def __init__(self, client: ClubClient, on_change: Callable[["Visit"], None]) -> None:
        self.client, self.page = client, "play"
        self.socket = RelaySocket(lambda: on_change(self))
        self._relay_time = self._ahead = 0.0

    @property
    def link(self) -> Link:
        return Link(self.client.membership.address, "" if self.page == "play" else self.page)

    @property
    def ahead(self) -> float:
        """How far this device's clock is ahead of the relay's."""
        if self._relay_time != self.client.relay_time:
            self._relay_time, self._ahead = self.client.relay_time, time.time() - self.client.relay_time
        return self._ahead


class Visits:
    def __init__(self, app: App, paint: Callable[[], None]) -> None:
        self.memberships, self.seats = Memberships(app.storage), Seats(app.storage, time.time)
        self.shown: Visit | None = None
        self._app, self._paint = app, paint
        self._visits: dict[str, Visit] = {}  # By home.
        self._ringing = ""
        element("toasts").append(element("club-call"))
        element("table-extras").append(element("club-search"))
        app.hooks.waiting.append(self._calls)
        app.hooks.changed.append(self._page_changed)
        for label, is_lounge in ((_("Back to the club"), False), (_("Back to the lounge"), True)):
            app.hooks.endings.append(self._way_back(label, is_lounge))
        for target, kind in ((js.window, "online"), (js.window, "offline"), (document, "visibilitychange")):
            listen(target, kind, self._wake)
        for membership in self.memberships.by_home().values():
            if membership.entered:
                self.connect(membership)

    def find(self, address: str) -> Visit:
        """As the member that this browser is, or else as a visitor."""
        visit, stored = self._visits.get(club_of(address)), self.memberships.by_home().get(club_of(address))
        if visit and not visit.client.stopped and (visit.client.me or visit.client.membership.address == address):
            return visit
        membership = stored or Membership.new(address)
        return self.connect(membership._replace(address=address))

    def connect(self, membership: Membership, founding: Json | None = None) -> Visit:
        self.hang_up(membership.home)
        visit = Visit(ClubClient(membership, self.memberships.save, founding), self._heard)
        self._visits[membership.home] = visit
        visit.socket.start(
            links.socket_address(js.location.origin, release.RELAY, f"club/{membership.address}"), visit.client
        )
        return visit

    def hang_up(self, home: str) -> None:
        if visit := self._visits.pop(home, None):
            visit.socket.stop()

    def show(self, shown: Visit | None) -> None:
        self.shown = shown
        for home, visit in list(self._visits.items()):
            visit.client.look(visit.page if visit is shown else "")
            visit.socket.flush()
            if visit is not shown and not visit.client.is_busy:
                self.hang_up(home)
        self._remind()

    def _wake(self, _event: object) -> None:
        for visit in list(self._visits.values()):
            visit.socket.wake()

    def _heard(self, visit: Visit) -> None:
        client = visit.client
        while client.news:
            self._tell(visit, client.news.pop(0))
        opened = client.take_seats()
        for credentials in opened:
            self.seats.save(Seat(credentials, int(time.time())))
        if opened:
            self._app.go(links.invitation("", opened[-1].room)[1:])
        self.show(self.shown)
        if visit is self.shown:
            self._paint()

    def _tell(self, visit: Visit, news: Json) -> None:
        client = visit.client
        if news["type"] == "results":
            transfer.save_file("results.csv", f"\ufeff{news['csv']}")  # Without the mark, Excel garbles the names.
        elif visit is self.shown and not client.me:
            element("club-door-error").textContent = words.refusal(news["code"])
        else:
            self._app.say(words.refusal(news["code"]))

    def _page_changed(self) -> None:
        if self.shown and self._app.screens.shown != "club":
            self.show(None)

    def _calls(self) -> list[Waiting]:
        """The first of the calls and challenges that wait for an answer."""
        for visit in self._visits.values():
            client = visit.client
            calls = [call for call in client.me.get("calls", []) if call["fixture"] and not client.is_ready(call)]
            texts = [*map(words.call_title, calls), *map(words.challenge_title, client.me.get("challenges", []))]
            if texts and client.live:
                return [Waiting(texts[0], words.club_title(client.membership), str(visit.link), urgent=True)]
        return []

    def _remind(self) -> None:
        calls = self._calls()
        text, address = (calls[0].title, calls[0].address) if calls else ("", "")
        is_on_show = self.shown is not None and address == str(self.shown.link)
        update("club-call", hidden=not calls or is_on_show, textContent=text, href=f"#{address}")
        seeker = next((visit for visit in self._visits.values() if visit.client.wish and visit.client.me), None)
        update("club-search", hidden=not seeker, href=f"#{seeker.link if seeker else ''}")
        if text != self._ringing:
            self._ringing = text
            start(self._ring())
            self._app.refresh()

    async def _ring(self) -> None:
        """By the tab's title, its icon and a chime, as a friend's table does."""
        if friend := await self._app.features.require("friend"):
            friend.call(self._app, self._ringing)

    def _way_back(self, label: str, is_lounge: bool) -> EndButton:
        def home() -> str:
            return club_of(places.current().partition("=")[2])

        def is_offered() -> bool:
            session = self._app.session
            is_over = session is not None and not session.is_running
            return is_over and (home() == LOUNGE) == is_lounge and home() in self.memberships.by_home()

        def go() -> None:
            visit = self._visits.get(home())
            self._app.go(str(visit.link if visit else Link(self.memberships.by_home()[home()].address)))

        return EndButton(label, go, is_offered, primary=True)
