"""This tab's visits to clubs. One lasts while its club is on show, or may have a table for the player."""

import time
from collections.abc import Callable
from typing import Protocol

from game.i18n import _
from game.online.club.client import ClubClient, Founding, Membership, Memberships
from game.online.club.links import Link
from game.online.protocol import LOUNGE, club_of
from game.rules import Terms
from game.ui.club import words


class Line(Protocol):
    """A socket that connects again by itself."""

    def flush(self) -> None: ...

    def is_unreachable(self, has_worked: bool) -> bool: ...

    def stop(self) -> None: ...


class Visit:
    def __init__(self, client: ClubClient, open_line: Callable[["Visit"], Line]) -> None:
        self.client, self.page = client, "play"
        self._relay_time = self._ahead = 0.0
        self.line = open_line(self)

    @property
    def link(self) -> Link:
        return Link(self.client.membership.address, "" if self.page == "play" else self.page)

    @property
    def tournament(self) -> int:
        """The one on show."""
        return int(self.page.split("/")[1])

    @property
    def ahead(self) -> float:
        """How far this device's clock is ahead of the relay's."""
        if self._relay_time != self.client.relay_time:
            self._relay_time, self._ahead = self.client.relay_time, time.time() - self.client.relay_time
        return self._ahead

    def find_opponent(self, terms: Terms) -> None:
        self.client.join("")  # Strangers see a number, until the player chooses to show them a name.
        self.client.offer(terms._replace(length=terms.length or Terms().length))

    def trouble(self, is_online: bool) -> str:
        client = self.client
        if client.trouble == "no-club" and client.membership.home == LOUNGE:
            return _("This relay has no lounge.")
        if client.trouble:
            return words.refusal(client.trouble)
        if client.live or not self.line.is_unreachable(bool(client.parts)):
            return ""
        if not is_online:
            return _("You are offline. Playing other people needs a connection, and all else works without one.")
        return _("The relay cannot be reached. Playing other people needs it, and all else works without it.")


class Visits:
    def __init__(self, memberships: Memberships, open_line: Callable[[Visit], Line]) -> None:
        self.memberships, self._open_line = memberships, open_line
        self.shown: Visit | None = None
        self.by_home: dict[str, Visit] = {}

    def resume(self) -> None:
        for membership in self.memberships.by_home().values():
            if membership.entered:
                self.connect(membership)

    def find(self, address: str) -> Visit:
        """As the member that this browser is, or else as a visitor."""
        visit, stored = self.by_home.get(club_of(address)), self.memberships.by_home().get(club_of(address))
        if visit and not visit.client.stopped and (visit.client.me or visit.client.membership.address == address):
            return visit
        membership = stored or Membership.new(address)
        return self.connect(membership._replace(address=address))

    def connect(self, membership: Membership, founding: Founding | None = None) -> Visit:
        self.hang_up(membership.home)
        self.by_home[membership.home] = Visit(ClubClient(membership, self.memberships.save, founding), self._open_line)
        return self.by_home[membership.home]

    def hang_up(self, home: str) -> None:
        if visit := self.by_home.pop(home, None):
            visit.line.stop()

    def show(self, shown: Visit | None) -> None:
        self.shown = shown
        for home, visit in list(self.by_home.items()):
            visit.client.look(visit.page if visit is shown else "")
            visit.line.flush()
            if visit is not shown and not visit.client.is_busy:
                self.hang_up(home)

    def first_call(self) -> tuple[str, Visit] | None:
        """Of the calls and challenges that wait for an answer."""
        for visit in self.by_home.values():
            if (me := visit.client.me) and visit.client.live:
                calls = [call for call in me["calls"] if call["fixture"] and not visit.client.is_ready(call)]
                if texts := [*map(words.call_title, calls), *map(words.challenge_title, me["challenges"])]:
                    return texts[0], visit
        return None

    def seeker(self) -> Visit | None:
        return next((each for each in self.by_home.values() if each.client.wanted_table and each.client.me), None)
