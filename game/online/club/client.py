"""A member's side of a club's protocol. It does no I/O of its own.

As with a table's client, the shell calls `hello` on each new socket and `receive` on each message, and sends what
`outgoing` returns.
"""

import json
import time
from hashlib import sha256
from typing import NamedTuple

from game.dice.shares import Draw, commitment
from game.formats.friend.entry import VERSION, encode
from game.formats.saved.storage import Storage
from game.online.club.memberships import Membership, Memberships
from game.online.club.messages import Answer, Hello, Look, MakeOffer, Message, Sit, read_message
from game.online.club.parts import Call, Door, Export, Me, Parts, Update, read_parts, read_reply
from game.online.club.protocol import Code, Error
from game.online.club.tournament import Fixture
from game.online.credentials import Credentials
from game.online.outbox import Outbox
from game.rules import Terms
from game.rules.json_fields import Json

# After these, connecting again cannot help. After the first three, nor can waiting.
SHUT_OUT: tuple[Code, ...] = ("no-club", "removed", "too-many-clubs")
FINAL: tuple[Code, ...] = (*SHUT_OUT, "version", "damaged")
ABOUT_OFFERS: tuple[Code, ...] = (
    "gone", "declined", "away", "needs-length", "too-many-tables", "too-many-rooms", "slow-down", "muted", "too-slow",
)  # fmt: skip


class Outcome(NamedTuple):
    """The relay's answer to a command, or a refusal that belongs to none."""

    command: Message | None
    refusal: Code | None


class ClubClient:
    def __init__(self, membership: Membership, storage: Storage | None = None) -> None:
        """The membership is stored before anything that depends on it is sent."""
        self.membership, self._storage = membership, storage
        self.outbox = Outbox(storage, membership.home, read_message)
        self.parts: Parts = {}
        self.me: Me | None = None  # None for a visitor.
        self.showing: str | None = None  # What the parts are of.
        self.relay_time = 0.0  # When they were sent,
        self.ahead = 0.0  # and how far this device's clock was ahead of that.
        self.site: str | None = None  # Where others on a home network reach the relay.
        self.push_key: str | None = None
        self.live = False
        self.trouble: Code | None = None  # The error that ended the socket.
        self.outcomes: list[Outcome] = []  # For the page to take,
        self.files: list[Export] = []  # as are these.
        self.wanted_table: MakeOffer | Answer | None = None
        self.is_hidden = False  # A table's clock starts at once, so a page that nobody sees does not sit down unasked.
        self._look = Look(type="look", at="")
        self._once: list[Message] = []  # About passing things, and so not worth keeping.
        self._sent: list[Message] = []  # Of what is due whenever the relay does not show it, what this socket has had.
        self._ready: list[Fixture] = []  # Those that the player has agreed to sit down to.

    @property
    def stopped(self) -> bool:
        return self.trouble in FINAL

    @property
    def is_busy(self) -> bool:
        """Whether something of the member's own is under way, wherever in the site they are."""
        is_at_live_table = self.me and any(not Terms.from_json(each["terms"]).clock.days for each in self.me["tables"])
        is_playing = self.me and (self._once or self.wanted_table or is_at_live_table)
        is_waiting = self.outbox.waiting or self.membership.founding
        return bool(self.membership.entered or is_playing or is_waiting) and not self.stopped

    def hello(self) -> str:
        self.hang_up()
        token = Credentials(self.membership.address, self.membership.secret).token
        hello = Hello(type="hello", version=VERSION, token=token, away=self._look.get("away", False))
        if self.membership.founding:
            hello["title"], hello["name"] = self.membership.founding
        return encode(hello)

    def hang_up(self) -> None:
        self.live = False
        self.try_again()

    def try_again(self) -> None:
        self._sent = []
        self.outbox.send_again()

    def look(self, at: str, away: bool = False) -> None:
        self._look = Look(type="look", at=at, away=away)

    def send(self, command: Message) -> None:
        """It waits in the outbox until it has an outcome."""
        if command["type"] == "join":
            self._save(self.membership)
        if command["type"] != "join" or not self.me:
            self.outbox.add(command)

    def offer(self, terms: Terms, to: int | None = None) -> None:
        offer = MakeOffer(type="offer", terms=terms.to_json())
        self._want({**offer, "member": to} if to else offer)

    def accept(self, offer: int) -> None:
        self._want({"type": "accept", "offer": offer})

    def decline(self, offer: int) -> None:
        self._once.append({"type": "decline", "offer": offer})

    def withdraw(self) -> None:
        self._want(None)
        self._once.append({"type": "withdraw"})

    def get_ready(self, fixture: Fixture) -> None:
        self._ready.append(fixture)

    def is_ready(self, call: Call) -> bool:
        if self.has_sat(call):
            return True  # Even after a reload.
        return call["fixture"] in self._ready if call["fixture"] else bool(self.wanted_table) and not self.is_hidden

    def has_sat(self, call: Call) -> bool:
        """On this device."""
        seat = self._seat_at(call["room"])
        return bool(call["sat"] and seat and sha256(seat.token.encode()).hexdigest().startswith(call["seat"]))

    def take_seats(self) -> list[Credentials]:
        """Hands over the seats whose tables have opened."""
        rooms, seats = [table["room"] for table in self.me["tables"]] if self.me else [], self.membership.seats
        self.store(self.membership._replace(seats=tuple(seat for seat in seats if seat.room not in rooms)))
        return [seat for seat in seats if seat.room in rooms]

    def store(self, membership: Membership) -> None:
        if membership != self.membership:
            self._save(membership)

    def outgoing(self) -> list[str]:
        if not self.live:
            return []
        due, once = [self._look, *(self._due(self.me) if self.me else ())], self._once
        new = [message for message in due if message not in self._sent]
        self._once, self._sent = [], due
        return [*map(encode, once + new), *self.outbox.outgoing()]

    def receive(self, text: str) -> None:
        try:
            reply = read_reply(json.loads(text))
            match reply["type"]:
                case "parts":
                    self._update(reply)
                case "welcome":
                    self.site, self.push_key = reply["site"], reply["push"]
                case "done":
                    self._settle(reply["id"], None)
                case "error":
                    self._refused(reply)
                case "results":
                    self.files.append(reply)
        except (ValueError, LookupError):  # What this page cannot read comes from another release.
            self.trouble, self.live = "version", False

    def _save(self, membership: Membership) -> None:
        if self._storage:
            Memberships(self._storage).save(membership, was=self.membership)
        self.membership = membership

    def _due(self, me: Me) -> list[Message]:
        due: list[Message] = [self._sitting(call) for call in me["calls"] if self.is_ready(call)]
        if self.wanted_table and all(call["fixture"] for call in me["calls"]):
            due.append(self.wanted_table)
        return due

    def _update(self, update: Update) -> None:
        parts, before = read_parts({name: part or None for name, part in update["parts"].items()}), self.me
        door: Door | None = parts.get("door")
        self.parts = parts if door else self.parts | parts
        self.showing = update["at"] or self.showing  # A new socket starts on no page, and the old one's parts stay.
        self.relay_time, self.live, self.trouble = update["now"], True, None
        self.ahead = time.time() - update["now"]
        self.me = me = self.parts.get("me")
        if not me or me["removed"]:
            return
        for command_id, command in list(self.outbox.waiting.items()):
            if command["type"] == "join":
                self._settle(command_id, None)
        opened = [table["room"] for table in me["tables"]]
        for call in before["calls"] if before else ():
            self._notice_change(call, next((each for each in me["calls"] if each["room"] == call["room"]), None))
        rooms = opened + [call["room"] for call in me["calls"]]
        seats = tuple(seat for seat in self.membership.seats if seat.room in rooms)
        if any(seat.room in opened for seat in seats) and self.wanted_table:
            self.withdraw()  # A player who is now at a tournament's table must not be given a second.
        club, entered = self.parts["club"], bool(me["entered"])
        kept = self.membership._replace(address=club["address"], title=club["title"], founding=None)
        self.store(kept._replace(entered=entered, seats=seats))

    def _notice_change(self, was: Call, now: Call | None) -> None:
        if now and now["sat"] and now["seat"] != was["seat"] and not self.has_sat(now):
            # The member has sat down on another device since.
            self._ready = [each for each in self._ready if each != now["fixture"]]
            self.store(self.membership._replace(seats=tuple(s for s in self.membership.seats if s.room != now["room"])))
        elif not now and not was["fixture"] and not was["sat"] and self.is_hidden and self.wanted_table:
            self.withdraw()  # Or one opponent after another would wait for nobody.
            self.outcomes.append(Outcome(None, "missed"))

    def _refused(self, error: Error) -> None:
        code, command_id = error.get("reason", error["code"]), error.get("id", "")
        if code in FINAL or code == "too-fast" or not self.live:
            self.trouble, self.live = code, False
            if code in SHUT_OUT:
                self._shut_out(code)
        elif command_id:
            self._settle(command_id, code)
        else:
            self.outcomes.append(Outcome(None, code))
            if code in ABOUT_OFFERS:
                self.withdraw()
            if code in ("storage", "too-many-rooms"):
                self._ready = []  # The player can try to sit down again.
        if not self.me and command_id:
            self.wanted_table = None

    def _shut_out(self, code: Code) -> None:
        """The club leaves the list. The secret stays, so that its link makes whoever left the same member again."""
        for command_id, command in list(self.outbox.waiting.items()):
            was_wanted = (command["type"], code) in (("leave", "removed"), ("leave", "no-club"), ("delete", "no-club"))
            self._settle(command_id, None if was_wanted else code)
        self.store(self.membership._replace(title="", entered=False, founding=None))

    def _settle(self, command_id: str, refusal: Code | None) -> None:
        if command := self.outbox.settle(command_id):
            self.outcomes.append(Outcome(command, refusal))
            if command["type"] == "leave" and not refusal:
                self.store(self.membership._replace(title="", entered=False))

    def _want(self, table: MakeOffer | Answer | None) -> None:
        self._sent = [message for message in self._sent if message != self.wanted_table]
        self.wanted_table = table

    def _seat_at(self, room: str) -> Credentials | None:
        return next((each for each in self.membership.seats if each.room == room), None)

    def _sitting(self, call: Call) -> Sit:
        """Each table has a root secret of its own, made here and now, so the relay cannot have seen its shares."""
        if not (seat := self._seat_at(call["room"])):
            seat = Credentials.new(call["room"])
            self.store(self.membership._replace(seats=(*self.membership.seats, seat)))
        command: Json = {"type": "join"} if call["head"] else {"type": "open", "terms": call["terms"]}
        commit = commitment(seat.dice_key, Draw(1))
        seal = seat.seal(command | {"commit": commit}, call["head"])
        return Sit(type="sit", room=seat.room, head=call["head"], token=seat.token, commit=commit, seal=seal)
