"""A member's side of a club's protocol, and what a browser keeps of its clubs. It does no I/O of its own.

As with a table's client, the shell calls `hello` on each new socket and `receive` on each message, and sends what
`outgoing` returns.
"""

import json
import os
from collections.abc import Callable
from typing import NamedTuple

from game.dice.shares import Draw, commitment
from game.formats.friend.entry import VERSION, encode
from game.formats.saved.storage import Storage
from game.online.club.links import SECRET
from game.online.club.messages import Answer, Hello, Join, MakeOffer, Message, Sit
from game.online.club.parts import Call, Error, Export, Me, Parts, Update, read_parts, read_reply
from game.online.club.protocol import ADDRESS, MAX_TITLE, Code
from game.online.club.tournament import Fixture
from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.rules import Terms
from game.rules.json_fields import Json, read_bool, read_list, read_matching, read_object, read_text

# After these, connecting again cannot help.
FINAL: tuple[Code, ...] = ("no-club", "removed", "version", "too-many-clubs", "damaged")
ABOUT_OFFERS: tuple[Code, ...] = ("gone", "declined", "away", "needs-length", "too-many-tables", "too-many-rooms")
STORED_VERSION = 1


def new_address(home: str = "") -> str:
    return f"{home or os.urandom(6).hex()}~{os.urandom(12).hex()}"


class Membership(NamedTuple):
    address: str
    secret: str  # Never sent to the relay, and no dice come from it.
    title: str = ""
    entered: bool = False  # In a tournament, so the page must listen for calls wherever the player is.
    seats: tuple[Credentials, ...] = ()  # Of tables that the member has sat down at, and that have yet to open.

    @classmethod
    def new(cls, address: str) -> "Membership":
        return cls(address, os.urandom(16).hex())

    @classmethod
    def from_json(cls, value: object) -> "Membership":
        data = read_object(value, "a membership")
        return cls(
            read_matching(data.get("address"), "the club's address", ADDRESS.pattern),
            read_matching(data.get("secret"), "the secret", SECRET),
            read_text(data.get("title"), "the club's name", MAX_TITLE),
            read_bool(data.get("entered"), "entered"),
            tuple(map(Credentials.from_json, read_list(data.get("seats"), "the seats", 0, 100))),
        )

    def to_json(self) -> Json:
        return self._asdict() | {"seats": [seat._asdict() for seat in self.seats]}

    @property
    def home(self) -> str:
        return club_of(self.address)


class Memberships:
    """Read afresh each time, since another tab may have joined a club."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def by_home(self) -> dict[str, Membership]:
        def read(data: Json) -> list[Membership]:
            return [Membership.from_json(each) for each in read_list(data.get("clubs"), "the clubs", 0, 10_000)]

        return {each.home: each for each in self._storage.load("clubs", STORED_VERSION, read) or []}

    def save(self, membership: Membership) -> None:
        self._write(self.by_home() | {membership.home: membership})

    def forget(self, home: str) -> None:
        self._write({other: each for other, each in self.by_home().items() if other != home})

    def _write(self, clubs: dict[str, Membership]) -> None:
        self._storage.save("clubs", {"version": STORED_VERSION, "clubs": [each.to_json() for each in clubs.values()]})


class Founding(NamedTuple):
    title: str
    name: str  # The founder's.


class ClubClient:
    def __init__(
        self, membership: Membership, keep: Callable[[Membership], None], founding: Founding | None = None
    ) -> None:
        """`keep` stores the membership before anything that depends on it is sent. `founding` makes the club."""
        self.membership, self._keep, self._founding = membership, keep, founding
        self.parts: Parts = {}
        self.me: Me | None = None  # None for a visitor.
        self.showing: str | None = None  # What the parts are of.
        self.relay_time = 0.0  # When they were sent.
        self.site: str | None = None  # Where others on a home network reach the relay.
        self.live = False
        self.trouble: Code | None = None  # The error that ended the socket.
        self.news: list[Error | Export] = []  # For the page to take.
        self.wanted_table: MakeOffer | Answer | None = None
        self._looking = ""
        self._joining: Join | None = None
        self._signing_up: int | None = None  # For this tournament, until the relay has answered.
        self._unsent: list[Message] = []
        self._sent: list[Message] = []  # Of what is due whenever the relay does not show it, what this socket has had.
        self._ready: list[Fixture] = []  # Those that the player has agreed to sit down to.

    @property
    def stopped(self) -> bool:
        return self.trouble in FINAL

    @property
    def is_busy(self) -> bool:
        """Whether the socket must stay open when the player leaves the club's pages."""
        has_business = self.membership.entered or (self.me and (self._unsent or self.wanted_table or self.me["tables"]))
        return bool(has_business) and not self.stopped

    def hello(self, automatic: bool = False, /) -> str:
        self.hang_up()
        token = Credentials(self.membership.address, self.membership.secret).token
        hello = Hello(type="hello", version=VERSION, token=token)
        if self._founding:
            hello["title"], hello["name"] = self._founding
        return encode(dict(hello))

    def hang_up(self) -> None:
        self.live = False
        self.try_again()

    def try_again(self) -> None:
        self._sent = []

    def look(self, at: str) -> None:
        self._looking = at

    def send(self, message: Message) -> None:
        self._unsent.append(message)

    def sign_up(self, tournament: int) -> None:
        """A player who leaves or reloads before the answer comes must be called all the same."""
        self._signing_up = tournament
        self._store(self.membership._replace(entered=True))
        self.send({"type": "enter", "tournament": tournament, "member": self.parts["me"]["id"], "on": True})

    def join(self, name: str, password: str = "") -> None:
        self._keep(self.membership)
        self._joining = {"type": "join", "name": name, "password": password}

    def offer(self, terms: Terms, to: int | None = None) -> None:
        offer = MakeOffer(type="offer", terms=terms.to_json())
        self._want({**offer, "member": to} if to else offer)

    def accept(self, offer: int) -> None:
        self._want({"type": "accept", "offer": offer})

    def withdraw(self) -> None:
        self._want(None)
        self.send({"type": "withdraw"})

    def get_ready(self, fixture: Fixture) -> None:
        self._ready.append(fixture)

    def is_ready(self, call: Call) -> bool:
        if call["sat"] and any(seat.room == call["room"] for seat in self.membership.seats):
            return True  # Even after a reload.
        return call["fixture"] in self._ready if call["fixture"] else bool(self.wanted_table)

    def take_seats(self) -> list[Credentials]:
        """Hands over the seats whose tables have opened."""
        rooms, seats = [table["room"] for table in self.me["tables"]] if self.me else [], self.membership.seats
        self._store(self.membership._replace(seats=tuple(seat for seat in seats if seat.room not in rooms)))
        return [seat for seat in seats if seat.room in rooms]

    def outgoing(self) -> list[str]:
        if not self.live:
            return []
        due: list[Message] = [{"type": "look", "at": self._looking}]
        if self.me:
            due += [self._sitting(call) for call in self.me["calls"] if self.is_ready(call)]
            if self.wanted_table and all(call["fixture"] for call in self.me["calls"]):
                due.append(self.wanted_table)
        elif self._joining:
            due.append(self._joining)
        messages = self._unsent + [message for message in due if message not in self._sent]
        self._unsent, self._sent = [], due
        return [encode(dict(message)) for message in messages]

    def receive(self, text: str) -> None:
        try:
            reply = read_reply(json.loads(text))
            match reply["type"]:
                case "parts":
                    self._update(reply)
                case "welcome":
                    self.site = reply["site"]
                case "error" if reply["code"] in FINAL or not self.live:
                    self.trouble, self.live = reply["code"], False
                case "error":
                    self._refused(reply)
                case "results":
                    self.news.append(reply)
        except (ValueError, LookupError):  # What this page cannot read comes from another release.
            self.trouble, self.live = "version", False

    def _update(self, update: Update) -> None:
        self.parts |= read_parts({name: part or None for name, part in update["parts"].items()})
        self.showing = update["at"] or self.showing  # A new socket starts on no page, and the old one's parts stay.
        self.relay_time, self.live, self.trouble = update["now"], True, None
        if "me" not in self.parts:
            return
        me, club = self.parts["me"], self.parts["club"]
        self.me, self._founding = me, None
        opened, called = [table["room"] for table in me["tables"]], [call["room"] for call in me["calls"]]
        seats = tuple(seat for seat in self.membership.seats if seat.room in opened + called)
        if any(seat.room in opened for seat in seats) and self.wanted_table:
            self.withdraw()  # A player who is now at a tournament's table must not be given a second.
        if self._signing_up in me["entered"]:
            self._signing_up = None
        entered = bool(me["entered"] or self._signing_up)
        self._store(
            self.membership._replace(address=club["address"], title=club["title"], entered=entered, seats=seats)
        )

    def _refused(self, error: Error) -> None:
        self.news.append(error)
        self._signing_up = None
        if error["code"] in ("storage", "too-many-rooms"):
            self._ready = []  # The player can try to sit down again.
        if not self.me:
            self._joining = self.wanted_table = None
        elif error["code"] in ABOUT_OFFERS:
            self.withdraw()

    def _want(self, table: MakeOffer | Answer | None) -> None:
        self._sent = [message for message in self._sent if message != self.wanted_table]
        self.wanted_table = table

    def _sitting(self, call: Call) -> Sit:
        """Each table has a root secret of its own, made here and now, so the relay cannot have seen its shares."""
        seat = next((each for each in self.membership.seats if each.room == call["room"]), None)
        if not seat:
            seat = Credentials.new(call["room"])
            self._store(self.membership._replace(seats=(*self.membership.seats, seat)))
        command: Json = {"type": "join"} if call["head"] else {"type": "open", "terms": call["terms"]}
        commit = commitment(seat.dice_key, Draw(1))
        seal = seat.seal(command | {"commit": commit}, call["head"])
        return Sit(type="sit", room=seat.room, head=call["head"], token=seat.token, commit=commit, seal=seal)

    def _store(self, membership: Membership) -> None:
        if membership != self.membership:
            self.membership = membership
            self._keep(membership)
