"""A club as it runs: who is here, the tables on offer, who is being called to one, and the chat. None is stored."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from game.formats.friend.entry import VERSION, version_for
from game.online.club import decisions, protocol
from game.online.club.calls import Calls, TakenSeat
from game.online.club.entries import Change, Entry
from game.online.club.log import Club
from game.online.club.members import Member
from game.online.club.messages import Join, Message
from game.online.club.pairing import nearest_first
from game.online.club.protocol import ClubRefusal, require
from game.online.club.tournament import NOBODY
from game.online.protocol import MAX_CHAT
from game.rules import MONEY, Terms
from game.rules.json_fields import Json, clean_text
from game.rules.terms import ClockSpeed

CHAT_LINES = 50
CHAT_IDS = 2000  # So many lines are known again if they come a second time.
# Stores a club's next entry and, if that is a table, its seats: all of it, or nothing if it raises.
StoreEntry = Callable[[Club, Entry, Sequence[TakenSeat]], None]


@dataclass(eq=False, slots=True)
class Viewer:
    """One socket. Until it has joined, it has no member."""

    token: str  # Hashed.
    address: str  # The link that it came by.
    origin: str = ""  # Its network address.
    away: bool = False  # It only listens for calls, and its member does not count as here.
    protocol: int = VERSION
    member: Member | None = None
    looking: str = ""
    news: list[Json] = field(default_factory=list)  # Messages for it alone, which go with the next update.
    sent: dict[str, str] = field(default_factory=dict)  # Each part of the snapshot, as it last went out.
    version: int = -1  # The lobby's at that time,
    updated: float = 0.0  # and when that was.


class Offer(NamedTuple):
    """An open table or, if it is `to` somebody, a challenge. It lasts as long as its socket."""

    id: int
    viewer: Viewer
    member: Member
    terms: Terms
    to: int = NOBODY


class Lobby:
    def __init__(self, club: Club, store: StoreEntry, last_used: float = 0.0) -> None:
        self.club, self._store, self.last_used = club, store, last_used
        self.version = 0  # Grows with every change.
        self.pages: dict[str, dict[str, str]] = {}  # The encoded parts of those that were looked at in this version.
        self.viewers: dict[Viewer, None] = {}  # Whoever has waited longest for an update comes first.
        self.urgent: set[Viewer] = set()  # Something of their own has changed.
        self.here: dict[int, None] = {}  # The members who have a socket that is not away.
        self.offers: dict[int, Offer] = {}  # By member, who has one at most.
        self.calls = Calls(self)
        self.chat: deque[tuple[Member, str]] = deque(maxlen=CHAT_LINES)
        self._chat_ids: deque[str] = deque(maxlen=CHAT_IDS)
        self._sockets: dict[int, list[Viewer]] = {}  # By member.
        self._offer_ids = count(1)
        self._paired_at = -1  # The version in which strangers were last paired.

    def enter(self, viewer: Viewer) -> None:
        """A member gets in by an old link too. One who has left is a visitor again."""
        member = self.club.roster.by_token.get(viewer.token)
        require(not (member and member.banned), "removed")
        is_member = member is not None and not member.removed
        require(is_member or viewer.address == self.club.address, "no-club")
        self.viewers[viewer] = None
        self.urgent.add(viewer)
        if member and is_member:
            viewer.member = member
            self._sockets.setdefault(member.id, []).append(viewer)
            self._note_presence(member)

    def leave(self, viewer: Viewer) -> None:
        del self.viewers[viewer]
        self.urgent.discard(viewer)
        if member := viewer.member:
            self._sockets[member.id].remove(viewer)
            if not self._sockets[member.id]:
                del self._sockets[member.id]
            if member.id in self.offers and self.offers[member.id].viewer is viewer:
                self._drop_offer(member.id)
            self._note_presence(member)

    def has_done(self, command_id: str) -> bool:
        return bool(command_id) and (command_id in self.club.command_ids or command_id in self._chat_ids)

    def receive(self, viewer: Viewer, message: Message, now: float, command_id: str = "") -> None:
        """Any password has been hashed already. To export or delete is the caller's work, unless this refuses."""
        self.urgent.add(viewer)
        if message["type"] == "look":
            viewer.looking, viewer.away, viewer.sent = message["at"], message.get("away", False), {}
            if viewer.member:
                self._note_presence(viewer.member)
        elif member := viewer.member:
            require(not member.removed, "removed")
            self._act(viewer, member, message, now, command_id)
            self.touch(member.id)
        elif message["type"] == "join":
            self._admit(viewer, message, now, command_id)
        else:
            raise ClubRefusal("not-allowed")

    def write(
        self, change: Change, now: float, by: int = NOBODY, command_id: str = "", seats: Sequence[TakenSeat] = ()
    ) -> None:
        entry = Entry(change, int(now), by, command_id)
        self._store(self.club, entry, seats)
        self.apply(entry)

    def apply(self, entry: Entry) -> None:
        """Takes in an entry that has been stored."""
        change = entry.change
        match change["type"]:
            case "result":
                self.touch(*self.club.tables[change["room"]].players)
            case "score" | "report":
                self.touch(change["winner"], change["loser"])
            case "block" | "enter" | "organiser" | "rename":
                self.touch(change["member"])
            case "mute" | "remove":
                self.touch(change["member"])
                if change["type"] == "remove" or change["on"]:
                    self.chat = deque((each for each in self.chat if each[0].id != change["member"]), CHAT_LINES)
        self.club.apply(entry)
        self.touch(entry.by)

    def tick(self, now: float) -> None:
        """Does all that happens by itself."""
        self.calls.tick(now)
        if self.club.is_lounge and self._paired_at != self.version:
            self._pair_strangers(now)
            self._paired_at = self.version

    def touch(self, *members: int) -> None:
        """Something has changed, which these members are to hear of first."""
        self.version, self.pages = self.version + 1, {}
        for member in members:
            self.urgent.update(self._sockets.get(member, ()))

    def _note_presence(self, member: Member) -> None:
        is_here = any(not viewer.away for viewer in self._sockets.get(member.id, ()))
        if is_here == (member.id in self.here):
            return
        if is_here:
            self.here[member.id] = None
        else:
            del self.here[member.id]
        self.touch()

    def _admit(self, viewer: Viewer, join: Join, now: float, command_id: str) -> None:
        club = self.club
        require(viewer.address == club.address, "no-club")
        if club.is_lounge and len(club.roster.present) >= protocol.MAX_LOUNGE_MEMBERS:
            # Whoever has not played for longest makes way, and has their results back if they return.
            idle = next((member for member in club.roster.present if member not in self._sockets), None)
            if idle:
                self.write({"type": "leave"}, now, idle)
        self.write(decisions.admit(club, viewer.token, join), now, NOBODY, command_id)
        for tab in [each for each in self.viewers if each.token == viewer.token and not each.member]:
            self.enter(tab)

    def _act(self, viewer: Viewer, member: Member, message: Message, now: float, command_id: str) -> None:
        match message["type"]:
            case "chat":
                require(not member.muted, "muted")
                require(not self.club.is_lounge, "not-in-lounge")
                require(text := clean_text(message["text"], MAX_CHAT), "empty")
                self.chat.append((member, text))
                self._chat_ids.append(command_id)
            case "offer":
                self._offer(viewer, member, Terms.from_json(message["terms"]), message.get("member", NOBODY))
            case "withdraw":
                self._drop_offer(member.id)
                for call in self.calls:
                    if member.id in call.players and not call.fixture:
                        self.calls.drop(call)
            case "accept":
                offer = self._find_offer(message["offer"], member, (NOBODY, member.id))
                self._require_seat(viewer, member, offer.terms)
                self._call_together(offer.member, member, offer.terms, now)
            case "decline":
                offer = self._find_offer(message["offer"], member, (member.id,))
                offer.viewer.news.append(ClubRefusal("declined").message())
                self._drop_offer(offer.member.id)
            case "sit":
                self.calls.sit(member, message, viewer.origin, now)
            case "export" if message.get("tournament", 0) > 0:
                require(message["tournament"] in self.club.tournaments, "no-tournament")
            case "export" | "delete":
                require(member.organiser, "organisers-only")
            case "join":
                pass  # A second tap.
            case "hello" | "look" | "ping":
                raise ClubRefusal("not-allowed")
            case _:
                self.write(decisions.decide(self.club, member, message), now, member.id, command_id)

    def _offer(self, viewer: Viewer, member: Member, terms: Terms, to: int) -> None:
        require(to == NOBODY or not member.muted, "muted")
        require(to == NOBODY or (to in self.here and member.may_meet(self.club.roster.member(to))), "away")
        if self.club.is_lounge:
            # Among strangers, leaving must lose, and at once.
            require(terms.length != MONEY, "needs-length")
            clock = ClockSpeed.FAST if terms.clock is ClockSpeed.FAST else ClockSpeed.NORMAL
            terms = terms._replace(cube=terms.has_cube, clock=clock)
        self._require_seat(viewer, member, terms)
        self._drop_offer(member.id)
        self.offers[member.id] = Offer(next(self._offer_ids), viewer, member, terms, to)
        self.touch(to)

    def _find_offer(self, number: int, member: Member, addressed: tuple[int, ...]) -> Offer:
        for offer in self.offers.values():
            if offer.id == number and offer.to in addressed and member.may_meet(offer.member):
                return offer
        raise ClubRefusal("gone")

    def _drop_offer(self, member: int) -> None:
        if offer := self.offers.pop(member, None):
            self.touch(member, offer.to)

    def _require_seat(self, viewer: Viewer, member: Member, terms: Terms) -> None:
        require(viewer.protocol >= version_for(terms), "too-slow")
        is_slow = bool(terms.clock.days)
        own = [each.terms for each in self.club.tables.values() if member.id in each.players]
        own += [each.terms for each in self.calls if member.id in each.players]
        most = protocol.MAX_SLOW_TABLES if is_slow else protocol.MAX_TABLES
        require(len([each for each in own if bool(each.clock.days) == is_slow]) < most, "too-many-tables")

    def _pair_strangers(self, now: float) -> None:
        queues: dict[Terms, list[Offer]] = {}
        for offer in self.offers.values():
            if offer.to == NOBODY:
                queues.setdefault(offer.terms, []).append(offer)
        for terms, queue in queues.items():
            for one, other in nearest_first(queue, self._rating, lambda a, b: a.member.may_meet(b.member)):
                self._call_together(one.member, other.member, terms, now)

    def _rating(self, offer: Offer) -> float:
        return self.club.ladder.rating(offer.member.id, offer.terms)

    def _call_together(self, one: Member, other: Member, terms: Terms, now: float) -> None:
        self._drop_offer(one.id)
        self._drop_offer(other.id)
        self.calls.make((one.id, other.id), terms, now)
