"""Clubs, as they show outside their own screen: their sockets, their calls, and the way back from their tables."""

import time
from collections.abc import Callable

from game.i18n import _
from game.online import links
from game.online.club.client import Memberships
from game.online.club.links import Link
from game.online.protocol import LOUNGE, club_of
from game.online.seats import Seat, Seats
from game.ui.club import words
from game.ui.club.visits import Visit, Visits
from web.shell import attention, places, transfer
from web.shell.app import App
from web.shell.dom import element, update
from web.shell.hooks import EndButton, Waiting
from web.shell.relay_socket import RelaySocket


class Presence:
    def __init__(self, app: App, paint: Callable[[], None]) -> None:
        self.visits, self.seats = Visits(Memberships(app.storage), self._open_line), Seats(app.storage, time.time)
        self._app, self._paint = app, paint
        self._ringing = ""
        element("toasts").append(element("club-call"))
        element("table-extras").append(element("club-search"))
        app.hooks.waiting.append(self._calls)
        app.hooks.changed.append(self._page_changed)
        for label, is_lounge in ((_("Back to the club"), False), (_("Back to the lounge"), True)):
            app.hooks.endings.append(self._way_back(label, is_lounge))
        self.visits.resume()

    def show(self, shown: Visit | None) -> None:
        self.visits.show(shown)
        self._remind()

    def _open_line(self, visit: Visit) -> RelaySocket:
        socket = RelaySocket(lambda: self._heard(visit))
        socket.start(f"club/{visit.client.membership.address}", visit.client)  # type: ignore[arg-type]
        return socket

    def _heard(self, visit: Visit) -> None:
        client = visit.client
        while client.news:
            news = client.news.pop(0)
            if news["type"] == "results":
                transfer.save_file("results.csv", f"\ufeff{news['csv']}")  # Without the mark, Excel garbles the names.
            elif visit is self.visits.shown and not client.me:
                element("club-door-error").textContent = words.refusal(news["code"])
            else:
                self._app.say(words.refusal(news["code"]))
        opened = client.take_seats()
        for credentials in opened:
            self.seats.save(Seat(credentials, int(time.time())))
        if opened:
            self._app.go(links.invitation("", opened[-1].room)[1:])
        self.show(self.visits.shown)
        if visit is self.visits.shown:
            self._paint()

    def _page_changed(self) -> None:
        if self.visits.shown and self._app.screens.shown != "club":
            self.show(None)

    def _calls(self) -> list[Waiting]:
        if not (call := self.visits.first_call()):
            return []
        text, visit = call
        return [Waiting(text, words.club_title(visit.client.membership), str(visit.link), urgent=True)]

    def _remind(self) -> None:
        calls = self._calls()
        text, address = (calls[0].title, calls[0].address) if calls else ("", "")
        is_on_show = self.visits.shown is not None and address == str(self.visits.shown.link)
        update("club-call", hidden=not calls or is_on_show, textContent=text, href=f"#{address}")
        seeker = self.visits.seeker()
        update("club-search", hidden=not seeker, href=f"#{seeker.link if seeker else ''}")
        if text != self._ringing:
            self._ringing = text
            attention.mark_tab(self._app, "club", [text] if text else [])
            if text:
                attention.ring(text)
            self._app.refresh()

    def _way_back(self, label: str, is_lounge: bool) -> EndButton:
        def home() -> str:
            return club_of(places.current().partition("=")[2])

        def is_offered() -> bool:
            session = self._app.session
            is_over = session is not None and not session.is_running
            return is_over and (home() == LOUNGE) == is_lounge and home() in self.visits.memberships.by_home()

        def go() -> None:
            visit = self.visits.by_home.get(home())
            self._app.go(str(visit.link if visit else Link(self.visits.memberships.by_home()[home()].address)))

        return EndButton(label, go, is_offered, primary=True)
