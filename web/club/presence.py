"""Clubs, as they show outside their own screen: their sockets, their calls, and the way back from their tables."""

import time
from collections.abc import Callable
from weakref import WeakSet

from js import Array, MutationObserver, document
from pyodide.ffi import create_proxy

from game.i18n import _
from game.online import links
from game.online.club.client import Outcome
from game.online.club.links import Link
from game.online.club.memberships import Memberships
from game.online.club.protocol import ENDPOINT_TAIL, explain
from game.online.protocol import LOUNGE, club_of
from game.online.seats import Seat, Seats
from game.ui.club import words
from game.ui.club.visits import Visit, Visits
from web.shell import attention, places, push, transfer
from web.shell.app import App
from web.shell.dom import close_all, element, on_click, start, update
from web.shell.hooks import EndButton, Waiting
from web.shell.relay_socket import RelaySocket, on_waking


class Presence:
    def __init__(self, app: App, on_news: Callable[[list[Outcome]], None]) -> None:
        """`on_news` is told of whatever the club on show has heard."""
        self.visits, self.seats = Visits(Memberships(app.storage), self._open_line), Seats(app.storage, time.time)
        self._app, self._on_news = app, on_news
        self._subscribed: WeakSet[Visit] = WeakSet()
        self._ringing = self._dismissed = self._news = ""
        element("toasts").append(element("club-reminder"))
        element("table-extras").append(element("club-search"))
        on_click("club-reminder-link", close_all)
        on_click("club-reminder-close", self._dismiss)
        app.hooks.waiting.append(self._waiting)
        app.hooks.changed.append(self._page_changed)
        for label, is_lounge in ((_("Back to the club"), False), (_("Back to the lounge"), True)):
            app.hooks.endings.append(self._way_back(label, is_lounge))
        # An open dialog covers the rest of the page, so the call must follow it.
        watcher = MutationObserver.new(create_proxy(lambda *_changes: self._remind()))
        watcher.observe(document.body, subtree=True, attributeFilter=Array.of("open"))
        on_waking(self._woke)
        self.visits.resume()

    def show(self, shown: Visit | None) -> None:
        self.visits.show(shown)
        for visit in self.visits.by_home.values():
            if visit.client.me and visit.client.push_key and visit not in self._subscribed:
                self._subscribe_if_allowed(visit, visit.client.push_key)
        self._remind()

    def _open_line(self, visit: Visit) -> RelaySocket:
        visit.client.look("", away=True)  # Until it is known whether the club is on show.
        socket = RelaySocket(lambda: self._heard(visit))
        socket.start(f"club/{visit.client.membership.address}", visit.client)  # type: ignore[arg-type]
        return socket

    def _subscribe_if_allowed(self, visit: Visit, key: str) -> None:
        async def subscribe() -> None:
            client, text = visit.client, _("Your match is ready. Come to the table now.")
            to = await push.subscribe(key, text, text)
            if to and client.me and to["endpoint"][-ENDPOINT_TAIL:] not in client.me["devices"]:
                client.send({"type": "push", "to": to})
                visit.line.flush()
            elif not to and client.membership.entered:
                self._app.say(explain("no-push"))

        if attention.permission() == "granted":
            self._subscribed.add(visit)
            start(subscribe())

    def _woke(self) -> None:
        for visit in list(self.visits.by_home.values()):
            self._heard(visit)

    def _heard(self, visit: Visit) -> None:
        client, outcomes = visit.client, visit.feedback.take_outcomes()
        client.is_hidden = document.hidden
        while client.files:
            file = client.files.pop(0)
            name = f"tournament-{file['tournament']}.csv" if file["tournament"] else "results.csv"
            transfer.save_file(name, f"\ufeff{file['csv']}")  # Without the mark, Excel garbles the names.
        for outcome in outcomes:
            if outcome.refusal and (visit is not self.visits.shown or not outcome.command):
                self._app.say(explain(outcome.refusal))
        opened = client.take_seats()
        for credentials in opened:
            self.seats.save(Seat(credentials, int(time.time())))
        if opened:
            self._app.go(links.invitation("", opened[-1].room)[1:])
        self.show(self.visits.shown)
        if visit is self.visits.shown:
            self._on_news(outcomes)

    def _page_changed(self) -> None:
        if self.visits.shown and self._app.screens.shown != "club":
            self.show(None)

    def _waiting(self) -> list[Waiting]:
        visits = self.visits
        found = (visits.first_reminder(), True), (visits.first_board_match(), True), (visits.first_ending(), False)
        return [
            Waiting(news[0], words.club_title(news[1].client.membership), str(news[1].link), urgent=is_urgent)
            for news, is_urgent in found
            if news
        ]

    def _remind(self) -> None:
        text, caller = self.visits.first_reminder() or ("", None)
        dialogs = document.querySelectorAll("dialog:modal") if caller else []
        home = dialogs[len(dialogs) - 1] if len(dialogs) else element("toasts")
        if element("club-reminder").parentNode != home:
            home.append(element("club-reminder"))
        is_in_view = caller is self.visits.shown and not len(dialogs)
        update("club-reminder", hidden=is_in_view or text in ("", self._dismissed))
        update("club-reminder-link", textContent=text, href=f"#{caller.link if caller else ''}")
        news, host = self.visits.first_board_match() or self.visits.first_ending() or ("", None)
        if news != self._news:
            self._news = news
            if news and host is not self.visits.shown:
                self._app.say(news)
            self._app.refresh()
        seeker = self.visits.seeker()
        update("club-search", hidden=not seeker, href=f"#{seeker.link if seeker else ''}")
        attention.mark_tab(self._app, "clubs", [text] if text else [], is_in_view=caller is self.visits.shown)
        if text != self._ringing:
            self._ringing, self._dismissed = text, ""
            if caller:
                attention.ring(text, caller.client.membership.home)
            self._app.refresh()

    def _dismiss(self) -> None:
        self._dismissed = self._ringing
        self._remind()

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
