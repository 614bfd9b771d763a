"""A club as it runs: who is here, the tables on offer, who is being called to one, and the chat. None of it is stored.

Two members who are to play get a call. Each answers by sitting down with a token and a commitment of its own making,
and when both have, their table opens as an ordinary room that only they have the seats of.
"""

import os
from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from typing import NamedTuple, Protocol

from game.formats.friend.file import follow
from game.formats.friend.log import Log
from game.online.club import protocol
from game.online.club.entries import Change, Entry, Seated
from game.online.club.log import Club, Member
from game.online.club.messages import Message, Sit
from game.online.club.pairing import nearest_first, next_round
from game.online.club.protocol import refusal, require
from game.online.club.tournament import NOBODY, Fixture, Pair
from game.online.protocol import MAX_CHAT, club_of
from game.rules import MONEY, Terms
from game.rules.json_fields import Json, clean_text
from game.rules.terms import ClockSpeed

CHAT_LINES = 50
STALL_SECONDS = 5  # After so long without a tick the relay must have been down, which makes nobody late.
ANSWER_SECONDS = 15  # Outside a tournament a page sits down unasked, so only a dead line takes longer.


class TakenSeat(NamedTuple):
    member: Member
    token: str  # Of the seat, hashed.
    entry: Json  # Its `open` or `join`, for the table's log.


class ClubStorage(Protocol):
    """Where a club is kept. If a method returns, all that it was given is stored; if it raises, nothing is."""

    def add_entry(self, club: Club, entry: Entry) -> None: ...

    def add_table(self, club: Club, entry: Entry, seats: list[TakenSeat], origin: str) -> None: ...


@dataclass(eq=False, slots=True)
class Viewer:
    """One socket. Until it has joined, it has no member."""

    token: str  # Hashed.
    address: str  # The link that it came by.
    origin: str = ""  # Its network address.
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


@dataclass(slots=True)
class Call:
    room: str
    players: Pair
    terms: Terms
    deadline: float
    fixture: Fixture | None = None
    first: TakenSeat | None = None  # Whoever sits down first has seat 0.
    head: str = ""  # The hash of their entry, which the other's seal must cover.
    both_came: bool = False  # So it is the relay's fault if there is no table.


class Lobby:
    def __init__(self, club: Club, records: ClubStorage) -> None:
        self.club, self._records = club, records
        self.version = 0  # Grows with every change.
        self.pages: dict[str, dict[str, str]] = {}  # The encoded parts of those that were looked at in this version.
        self.viewers: dict[Viewer, None] = {}  # Whoever has waited longest for an update comes first.
        self.urgent: set[Viewer] = set()  # Something of their own has changed.
        self.here: dict[int, list[Viewer]] = {}  # By member.
        self.offers: dict[int, Offer] = {}  # By member, who has one at most.
        self.calls: dict[str, Call] = {}  # By room.
        self.chat: deque[tuple[Member, str]] = deque(maxlen=CHAT_LINES)
        self._offer_ids = count(1)
        self._ticked = 0.0
        self._paired_at = self._advanced_at = -1  # The version, and the log's length, when each was last done.

    def enter(self, viewer: Viewer) -> None:
        """A member gets in by an old link too."""
        member = self.club.by_token.get(viewer.token)
        require(member or viewer.address == self.club.address, "no-club")
        require(not (member and member.removed), "removed")
        self.viewers[viewer] = None
        self.urgent.add(viewer)
        if member:
            viewer.member = member
            self.here.setdefault(member.id, []).append(viewer)
            self._touch()

    def leave(self, viewer: Viewer) -> None:
        del self.viewers[viewer]
        self.urgent.discard(viewer)
        if member := viewer.member:
            self.here[member.id].remove(viewer)
            if not self.here[member.id]:
                del self.here[member.id]
            if member.id in self.offers and self.offers[member.id].viewer is viewer:
                self._drop_offer(member.id)
            self._touch()

    def receive(self, viewer: Viewer, message: Message, now: float) -> None:
        """Any password in the message has been hashed already."""
        self.urgent.add(viewer)
        if message["type"] == "look":
            viewer.looking, viewer.sent = message["at"], {}
            self._touch()
        elif member := viewer.member:
            require(not member.removed, "removed")
            self._act(viewer, member, message, now)
            self._touch(member.id)
        elif message["type"] == "join":
            require(viewer.address == self.club.address, "no-club")
            self.write(self.club.admit(viewer.token, message["name"], message.get("password")), now)
            for tab in [each for each in self.viewers if each.token == viewer.token]:
                self.enter(tab)
        else:
            raise refusal("not-allowed")

    def write(self, change: Change, now: float, by: int = NOBODY) -> None:
        entry = Entry(change, int(now), by)
        self._records.add_entry(self.club, entry)
        self.apply(entry)

    def apply(self, entry: Entry) -> None:
        """Takes in an entry that has been stored."""
        change = entry.change
        match change["type"]:
            case "result":
                self._touch(*self.club.tables[change["room"]].players)
            case "block" | "enter" | "mute" | "organiser" | "remove":
                self._touch(change["member"])
        self.club.apply(entry)
        self._touch(entry.by)

    def result(self, room: str, log: Log | None) -> Change:
        """For a table whose match has ended or, without its log, has been forgotten."""
        if log is None or (seat := log.state.winner) is None:
            return {"type": "result", "room": room, "winner": NOBODY, "score": ()}
        score = log.state.score[seat], log.state.score[1 - seat]
        return {"type": "result", "room": room, "winner": self.club.tables[room].players[seat], "score": score}

    def tick(self, now: float) -> None:
        """Does all that happens by itself."""
        gap, self._ticked = now - (self._ticked or now), now
        for call in self.calls.values() if abs(gap) > STALL_SECONDS else ():
            call.deadline += gap
        self._advance_tournaments(now)
        for call in [each for each in self.calls.values() if each.deadline <= now]:
            if call.both_came:
                self._advanced_at = -1  # They are called afresh.
            elif fixture := call.fixture:
                winner, (cup, round_, *_) = call.first.member.id if call.first else NOBODY, fixture
                self.write(
                    {"type": "forfeit", "tournament": cup, "round": round_, "players": call.players, "winner": winner},
                    now,
                )
            self._drop_call(call)
        if self.club.is_lounge and self._paired_at != self.version:
            self._pair_strangers(now)
            self._paired_at = self.version

    def _act(self, viewer: Viewer, member: Member, message: Message, now: float) -> None:
        match message["type"]:
            case "chat":
                require(not member.muted, "muted")
                require((text := clean_text(message["text"], MAX_CHAT)) and not self.club.is_lounge)
                self.chat.append((member, text))
            case "offer":
                self._offer(viewer, member, Terms.from_json(message["terms"]), message.get("member", NOBODY))
            case "withdraw":
                self._drop_offer(member.id)
                for unanswered in [
                    each for each in self.calls.values() if member.id in each.players and not each.fixture
                ]:
                    self._drop_call(unanswered)
            case "accept":
                offer = self._find_offer(message["offer"], member, (NOBODY, member.id))
                self._require_free_seat(member)
                self._call_together(offer.member, member, offer.terms, now)
            case "decline":
                offer = self._find_offer(message["offer"], member, (member.id,))
                offer.viewer.news.append(refusal("declined").message())
                self._drop_offer(offer.member.id)
            case "sit":
                self._advance_tournaments(now)  # An organiser may just have settled this very match.
                if (call := self.calls.get(message["room"])) and member.id in call.players:
                    self._sit(viewer, member, call, message, now)
            case "join":
                pass  # A second tap.
            case "hello" | "look" | "export" | "delete" | "ping":
                raise refusal("not-allowed")
            case _:
                self.write(self.club.decide(member, message), now, member.id)

    def _offer(self, viewer: Viewer, member: Member, terms: Terms, to: int) -> None:
        self._require_free_seat(member)
        require(to == NOBODY or (to in self.here and member.may_meet(self.club.member(to))), "away")
        if self.club.is_lounge:
            # Among strangers, leaving must lose.
            require(terms.length != MONEY, "needs-length")
            terms = terms._replace(
                cube=terms.has_cube, clock=ClockSpeed.NORMAL if terms.clock is ClockSpeed.NONE else terms.clock
            )
        self._drop_offer(member.id)
        self.offers[member.id] = Offer(next(self._offer_ids), viewer, member, terms, to)
        self._touch(to)

    def _find_offer(self, number: int, member: Member, addressed: tuple[int, ...]) -> Offer:
        for offer in self.offers.values():
            if offer.id == number and offer.to in addressed and member.may_meet(offer.member):
                return offer
        raise refusal("gone")

    def _drop_offer(self, member: int) -> None:
        if offer := self.offers.pop(member, None):
            self._touch(member, offer.to)

    def _require_free_seat(self, member: Member) -> None:
        playing = sum(member.id in table.players for table in self.club.tables.values())
        called = sum(member.id in call.players for call in self.calls.values())
        require(playing + called < protocol.MAX_TABLES, "too-many-tables")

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

    def _advance_tournaments(self, now: float) -> None:
        """Pairs each round that is due, and makes the calls match the fixtures that wait for a table."""
        club = self.club
        if self._advanced_at == club.length or not (club.tournaments or self.calls) or club.is_lounge:
            return
        for tournament in club.tournaments.values():
            while tournament.needs_round:
                self.write({"type": "round", "tournament": tournament.id, "pairs": next_round(tournament)}, now)
        seated = {table.fixture for table in club.tables.values()}
        waiting = {
            fixture: tournament
            for tournament in club.tournaments.values()
            for fixture in ([] if tournament.boards else tournament.pending)
            if fixture not in seated and all(club.members[player].token for player in fixture.players)
        }
        for call in list(self.calls.values()):
            if call.fixture and not waiting.pop(call.fixture, None):
                self._drop_call(call)
        for fixture, tournament in waiting.items():
            self._call(fixture.players, tournament.terms, now + 60 * tournament.wait, fixture)
        self._advanced_at = club.length

    def _call_together(self, one: Member, other: Member, terms: Terms, now: float) -> None:
        self._drop_offer(one.id)
        self._drop_offer(other.id)
        self._call((one.id, other.id), terms, now + ANSWER_SECONDS)

    def _call(self, players: Pair, terms: Terms, deadline: float, fixture: Fixture | None = None) -> None:
        room = f"{club_of(self.club.address)}~{os.urandom(12).hex()}"
        self.calls[room] = Call(room, players, terms, deadline, fixture)
        self._touch(*players)

    def _drop_call(self, call: Call) -> None:
        del self.calls[call.room]
        self._touch(*call.players)

    def _sit(self, viewer: Viewer, member: Member, call: Call, message: Sit, now: float) -> None:
        """One who sits a moment after the other, not knowing it, is shown the new head and sits again."""
        first = call.first if call.first and call.first.member is not member else None
        if message["head"] != (call.head if first else ""):
            return
        token = sha256(message["token"].encode()).hexdigest()
        own = {"commit": message["commit"]} | ({"seal": message["seal"]} if "seal" in message else {})
        if not first:
            opening: Json = own | {"type": "open", "seat": 0, "n": 1, "terms": call.terms.to_json()}
            call.first, call.head = TakenSeat(member, token, opening), follow(Log(), opening).head
            self._touch(*call.players)
            return
        require(token != first.token)
        players, terms = (first.member.id, member.id), call.terms.to_json()
        table = Seated(type="table", room=call.room, players=players, terms=terms, fixture=call.fixture)
        entry = Entry(table, int(now))
        second = TakenSeat(member, token, own | {"type": "join", "seat": 1, "n": 2})
        call.both_came = True
        self._records.add_table(self.club, entry, [first, second], viewer.origin)
        self.apply(entry)
        self._drop_call(call)

    def _touch(self, *members: int) -> None:
        self.version, self.pages = self.version + 1, {}
        for member in members:
            self.urgent.update(self.here.get(member, ()))
