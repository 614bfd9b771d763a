"""Two members who are to play get a call. Each answers by sitting down with a token and a commitment of its own making,
and when both have, their table opens as an ordinary room that only they have the seats of.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import inf
from typing import NamedTuple, Protocol

from game.formats.friend.file import follow
from game.formats.friend.log import Log
from game.online.club.entries import Change, Forfeited, Seated
from game.online.club.log import Club
from game.online.club.members import Member
from game.online.club.messages import Pair, Sit
from game.online.club.pairing import next_round
from game.online.club.protocol import require
from game.online.club.tournament import NOBODY, Fixture, Tournament
from game.online.protocol import Subscription, club_of
from game.rules import Terms
from game.rules.json_fields import Json

STALL_SECONDS = 5  # After so long without a tick the relay must have been down, which makes nobody late.
ANSWER_SECONDS = 15  # Outside a tournament a page sits down unasked, so only a dead line takes longer.
HOUR = 60 * 60
NOTIFY_SECONDS = 10  # Whoever is looking has sat down by then.


class TakenSeat(NamedTuple):
    member: Member
    token: str  # Of the seat, hashed.
    entry: Json  # Its `open` or `join`, for the table's log.
    origin: str  # The network address that it was taken from.


class Host(Protocol):
    """The lobby that the calls are made in."""

    club: Club

    def write(self, change: Change, now: float, *, seats: Sequence[TakenSeat] = ()) -> None: ...

    def touch(self, *members: int) -> None: ...


@dataclass(slots=True)
class Call:
    room: str
    players: Pair
    terms: Terms
    deadline: float
    fixture: Fixture | None = None
    notify_at: float = inf
    first: TakenSeat | None = None  # Whoever sits down first has seat 0.
    sat_at: float = 0.0
    head: str = ""  # The hash of their entry, which the other's seal must cover.
    both_came: bool = False  # So it is the relay's fault if there is no table.


class Calls:
    def __init__(self, host: Host) -> None:
        self._host, self._club = host, host.club
        self.pushes: list[tuple[Subscription, float]] = []  # Where to, and good until when. The relay takes them.
        self._by_room: dict[str, Call] = {}
        self._ticked = 0.0
        self._advanced_at = -1  # The log's length when the tournaments were last looked at.

    def __iter__(self) -> Iterator[Call]:
        return iter(list(self._by_room.values()))

    def __len__(self) -> int:
        return len(self._by_room)

    def make(self, players: Pair, terms: Terms, now: float) -> None:
        self._add(Call(self._new_room(), players, terms, now + ANSWER_SECONDS))

    def drop(self, call: Call) -> None:
        del self._by_room[call.room]
        self._host.touch(*call.players)

    def tick(self, now: float) -> None:
        gap, self._ticked = now - (self._ticked or now), now
        for call in self if abs(gap) > STALL_SECONDS else ():
            call.deadline += gap
        self._advance_tournaments(now)
        for call in self:
            if call.notify_at <= now:
                members, call.notify_at = [self._club.roster[player] for player in call.players], inf
                standing = [each for each in members if not (call.first and call.first.member is each)]
                self.pushes += [(device, call.deadline) for each in standing for device in each.devices]
            if call.deadline <= now:
                self._expire(call, now)

    def sit(self, member: Member, message: Sit, origin: str, now: float) -> None:
        """One who sits a moment after the other, not knowing it, is shown the new head and sits again."""
        self._advance_tournaments(now)  # An organiser may just have settled this very match.
        if not (call := self._by_room.get(message["room"])) or member.id not in call.players:
            return
        first = call.first if call.first and call.first.member is not member else None
        if message["head"] != (call.head if first else ""):
            return
        token = sha256(message["token"].encode()).hexdigest()
        seal: str | None = message.get("seal")
        own = {"commit": message["commit"]} | ({"seal": seal} if seal else {})
        if not first:
            opening: Json = own | {"type": "open", "seat": 0, "n": 1, "terms": call.terms.to_json()}
            call.first = TakenSeat(member, token, opening, origin)
            call.head, call.sat_at = follow(Log(), opening).head, now
            self._host.touch(*call.players)
            return
        require(token != first.token)
        players, terms = (first.member.id, member.id), call.terms.to_json()
        table = Seated(type="table", room=call.room, players=players, terms=terms, fixture=call.fixture)
        second = TakenSeat(member, token, own | {"type": "join", "seat": 1, "n": 2}, origin)
        call.both_came = True
        self._host.write(table, now, seats=[first, second])
        if now - call.sat_at > NOTIFY_SECONDS:
            # They may have put the phone away, and the clock is running.
            until = now + max(HOUR, call.terms.clock.days * 24 * HOUR)
            self.pushes += [(device, until) for device in first.member.devices]
        self.drop(call)

    def _expire(self, call: Call, now: float) -> None:
        if call.both_came:
            self._advanced_at = -1  # They are called afresh.
        elif call.fixture:
            winner, (cup, round_, *_) = call.first.member.id if call.first else NOBODY, call.fixture
            forfeit = Forfeited(type="forfeit", tournament=cup, round=round_, players=call.players, winner=winner)
            self._host.write(forfeit, now)
        self.drop(call)

    def _advance_tournaments(self, now: float) -> None:
        """Pairs each round that is due, and makes the calls match the fixtures that wait for a table."""
        club = self._club
        if self._advanced_at == club.length or club.is_lounge:
            return
        for cup in list(club.unfinished.values()):
            while cup.needs_round and not cup.awaits_organiser:
                self._host.write({"type": "round", "tournament": cup.id, "pairs": next_round(cup)}, now)
        called = {call.fixture for call in self}
        waiting = {fixture: cup for cup in club.unfinished.values() for fixture in self._to_call(cup, called)}
        for call in self:
            if call.fixture and not waiting.pop(call.fixture, None):
                self.drop(call)
        for fixture, cup in waiting.items():
            terms, deadline = cup.terms_of(fixture.round), now + 60 * cup.rules["wait"]
            self._add(Call(self._new_room(), fixture.players, terms, deadline, fixture, now + NOTIFY_SECONDS))
        self._advanced_at = club.length

    def _to_call(self, tournament: Tournament, called: set[Fixture | None]) -> Iterator[Fixture]:
        """A latecomer, or a cleared result, can leave a player several matches. They come one after another."""
        begun, pending = self._club.begun, [] if tournament.rules["boards"] else tournament.pending
        busy = {player for fixture in pending if fixture in begun for player in fixture.players}
        for fixture in sorted(pending, key=lambda each: each not in called):
            if busy.isdisjoint(fixture.players) and all(self._club.roster[each].token for each in fixture.players):
                busy.update(fixture.players)
                yield fixture

    def _new_room(self) -> str:
        return f"{club_of(self._club.address)}~{os.urandom(12).hex()}"

    def _add(self, call: Call) -> None:
        self._by_room[call.room] = call
        self._host.touch(*call.players)
