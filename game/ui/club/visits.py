"""This tab's visits to clubs. Besides the one on show, it listens to those that may call the player."""

from collections.abc import Callable
from typing import Protocol

from game.i18n import _
from game.online.club.client import ClubClient
from game.online.club.links import Link
from game.online.club.memberships import Membership, Memberships
from game.online.club.messages import read_message
from game.online.club.parts import Door
from game.online.club.protocol import explain
from game.online.outbox import Outbox
from game.online.protocol import LOUNGE, club_of
from game.rules import Terms
from game.ui.club import words
from game.ui.club.feedback import Feedback

LISTENED_TO = 5  # The clubs joined last, where an organiser may enter the player at any time.
QUIET_SECONDS, WALL_QUIET_SECONDS = 20, 2  # Nobody taps a wall screen, so only its pings find a dead line.


class Line(Protocol):
    """A socket that connects again by itself."""

    quiet_seconds: int

    def flush(self) -> None: ...

    def is_unreachable(self, has_worked: bool) -> bool: ...

    def stop(self) -> None: ...


class Visit:
    def __init__(self, client: ClubClient, open_line: Callable[["Visit"], Line]) -> None:
        self.client, self.page, self.feedback = client, "play", Feedback(client)
        self.line = open_line(self)

    @property
    def link(self) -> Link:
        return Link(self.client.membership.address, "" if self.page == "play" else self.page)

    @property
    def has_parts(self) -> bool:
        """Of the page on show. Settings need none of their own, and so can be reached while the relay is down."""
        return self.page in (self.client.showing, "settings")

    @property
    def is_wall(self) -> bool:
        return self.page.endswith("/wall")

    @property
    def number(self) -> int:
        """Of the tournament or member on show."""
        return int(self.page.split("/")[1])

    @property
    def door(self) -> Door | None:
        return None if self.client.me or self.client.stopped else self.client.parts.get("door")

    @property
    def claimed_name(self) -> str | None:
        """The name that the visitor's link lets them take."""
        return self.door.get("claim") if self.door else None

    def find_opponent(self, terms: Terms) -> None:
        self.client.send({"type": "join", "name": ""})  # Strangers see a number, until the player gives a name.
        self.client.offer(terms._replace(length=terms.length or Terms().length))

    def see_ending(self) -> None:
        if ending := words.unseen_ending(self.client):
            self.client.store(self.client.membership._replace(ending_seen=words.ending_key(ending)))

    def trouble(self, is_online: bool) -> str:
        client = self.client
        if client.trouble == "no-club" and client.membership.home == LOUNGE:
            return _("This server has no lounge.")
        if client.trouble:
            return explain(client.trouble)
        if client.live or not self.line.is_unreachable(has_worked=bool(client.parts) and not self.is_wall):
            return ""
        if self.is_wall:
            return _("The server cannot be reached, so this screen may be out of date.")
        if not is_online:
            return _("You are offline. Playing other people needs a connection, and all else works without one.")
        return _("The server cannot be reached. Playing other people needs it, and all else works without it.")


class Visits:
    def __init__(self, memberships: Memberships, open_line: Callable[[Visit], Line]) -> None:
        self.memberships, self._open_line = memberships, open_line
        self.shown: Visit | None = None
        self.by_home: dict[str, Visit] = {}
        self._listened_to: set[str] = set()

    def listed(self) -> list[Membership]:
        return [each for each in self.memberships.by_home().values() if each.title]

    def resume(self) -> None:
        self._listened_to = {each.home for each in self.listed()[-LISTENED_TO:]}
        for home, membership in self.memberships.by_home().items():
            has_commands = Outbox(self.memberships.storage, home, read_message).waiting
            if home in self._listened_to or membership.entered or membership.founding or has_commands:
                self.connect(membership)
        self.show(None)

    def find(self, address: str) -> Visit:
        """As the member that this browser is, or else as a visitor."""
        visit, stored = self.by_home.get(club_of(address)), self.memberships.by_home().get(club_of(address))
        if visit and not visit.client.stopped:
            held = visit.client.membership
            if (stored or held).secret == held.secret and (visit.client.me or held.address == address):
                return visit
        membership = stored or Membership.new(address)
        return self.connect(membership._replace(address=address))

    def connect(self, membership: Membership) -> Visit:
        self.hang_up(membership.home)
        self.by_home[membership.home] = Visit(ClubClient(membership, self.memberships.storage), self._open_line)
        return self.by_home[membership.home]

    def hang_up(self, home: str) -> None:
        if visit := self.by_home.pop(home, None):
            visit.line.stop()

    def show(self, shown: Visit | None) -> None:
        self.shown = shown
        if shown and shown.client.membership.title:
            self._listened_to.add(shown.client.membership.home)
        for home, visit in list(self.by_home.items()):
            client, is_shown = visit.client, visit is shown
            client.look(visit.page if is_shown else "", away=not (is_shown or client.is_busy))
            visit.line.quiet_seconds = WALL_QUIET_SECONDS if is_shown and visit.is_wall else QUIET_SECONDS
            visit.line.flush()
            is_listening = home in self._listened_to and client.membership.title and not client.stopped
            if not (is_shown or client.is_busy or is_listening):
                self.hang_up(home)

    def first_reminder(self) -> tuple[str, Visit] | None:
        """Of the calls and challenges that wait for an answer."""
        for visit in self.by_home.values():
            if (me := (client := visit.client).me) and client.live:
                calls = [call for call in me["calls"] if not (call["sat"] or client.is_ready(call))]
                calls = [call for call in calls if call["fixture"] or client.wanted_table]
                if texts := [*map(words.call_title, calls), *map(words.challenge_title, me["challenges"])]:
                    return texts[0], visit
        return None

    def first_board_match(self) -> tuple[str, Visit] | None:
        for visit in self.by_home.values():
            for own in visit.client.me["boards"] if visit.client.me else ():
                return words.match_title(own["match"]["round"], own["consolation"], own["opponent"]["name"]), visit
        return None

    def first_ending(self) -> tuple[str, Visit] | None:
        endings = ((words.unseen_ending(visit.client), visit) for visit in self.by_home.values())
        return next(((words.ending_title(ending), visit) for ending, visit in endings if ending), None)

    def seeker(self) -> Visit | None:
        return next((each for each in self.by_home.values() if each.client.wanted_table and each.client.me), None)
