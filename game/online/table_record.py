"""What the relay keeps of a table besides its log and chat: the seats, how long it lasts, and whom to notify."""

from hashlib import sha256
from typing import Any, NamedTuple

from game.dice.shares import Reveal
from game.formats.friend.entry import Action, Refused, Share
from game.formats.friend.log import Log
from game.online.clock import DAY, NEW_TURN, Clock, warning_seconds
from game.online.protocol import Holding, Subscription
from game.rules.json_fields import Json

SLOW_INVITATION = 7 * DAY
SLOW_RESULT = 30 * DAY  # Unless both have seen it.
NOTIFY_SECONDS = 2  # A page that is reloading, or can answer by itself, has done so by then.


class StoredSeat(NamedTuple):
    token: str | None = None  # Hashed. None while the seat is free.
    name: str = ""
    device: str = ""  # The one that last took the seat, and so may reconnect to it unasked.
    private: bool = False  # This player wants no watchers.
    free_chat: bool = False  # This player will hear more than the phrases from a stranger.
    push: Subscription | None = None
    notified: str = ""  # The occasion of the last push, while that lasts.
    player: str = ""  # Made up by a browser, and the same at all its friend tables.
    left: bool = False  # For good, after a match.
    saw_end: float | None = None  # When this player first saw how the latest match ended.
    held_roll: Share | None = None
    held_opening: Share | None = None


class StoredRoom(NamedTuple):
    id: str
    address: str
    dice_key: bytes
    seats: tuple[StoredSeat, ...]
    password: str | None = None  # Hashed.
    moved: float = 0.0
    kind: str = "live"  # Or "slow", or "finished". Each has its own limit.
    deadline: float | None = None  # These three are only for slow tables.
    due: float | None = None  # When it must next be looked at.
    kept_until: float | None = None

    def with_seat(self, number: int, **changes: Any) -> "StoredRoom":
        seats = (seat._replace(**changes) if index == number else seat for index, seat in enumerate(self.seats))
        return self._replace(seats=tuple(seats))

    @property
    def is_private(self) -> bool:
        return bool(self.password) or any(seat.private for seat in self.seats)

    @property
    def pair(self) -> str:
        """The same at every table of these two browsers."""
        players = sorted(seat.player for seat in self.seats)
        return sha256(" ".join(players).encode()).hexdigest()[:16] if all(players) else ""

    @property
    def held_shares(self) -> list[list[Share]]:
        return [[share for share in (seat.held_roll, seat.held_opening) if share] for seat in self.seats]

    def holding(self, log: Log, seat: int, message: Holding) -> "StoredRoom":
        """The record with the shares, if any, that a seat leaves for later."""
        roll, opening, cup = message.get("hold_roll"), message.get("hold_opening"), log.cup
        if not (roll or opening):
            return self
        if not (log.is_slow and log.playing and cup.draw.roll):
            raise Refused("not-allowed", "shares are held only during a game at a slow table")
        for share, its_cup in ((roll, cup), (opening, cup.for_next_game())):
            if share and not its_cup.fits(seat, Reveal(**share)):
                raise Refused("bad-share", "a share to hold is not the one committed to")
        own = self.seats[seat]
        return self.with_seat(seat, held_roll=roll or own.held_roll, held_opening=opening or own.held_opening)

    def after_entry(self, log: Log, action: Action) -> "StoredRoom":
        """A new turn is a new occasion to notify a player, and a rematch gives both something new to see."""
        record = self
        for number, seat in enumerate(self.seats):
            if seat.notified and (NEW_TURN.intersection(map(type, log.events)) or not log.waits_on(number)):
                record = record.with_seat(number, notified="")
            if action["type"] == "rematch":
                record = record.with_seat(number, saw_end=None)
        return record

    def scheduled(self, log: Log, clock: Clock | None) -> "StoredRoom":
        """With its kind and its times brought up to date."""
        kind = "finished" if log.is_over else "slow" if log.is_slow else "live"
        if not log.is_slow and self.kind == kind and self.kept_until is None:
            return self
        record = self._replace(kind=kind, deadline=None, due=None, kept_until=None)
        if not log.is_slow:
            return record
        if not log.matches:
            return record._replace(kept_until=self.moved + SLOW_INVITATION)
        if clock and log.playing:
            deadline = round(clock.deadline[0], 3)
            record = record._replace(deadline=deadline, kept_until=deadline + SLOW_RESULT)
            moments = self.moved + NOTIFY_SECONDS, deadline - warning_seconds(log.state.terms)
            news = [moment for moment in moments if record.occasion(log, 0, moment) or record.occasion(log, 1, moment)]
            return record._replace(due=min([deadline, *news]))
        last_look = max(seat.saw_end or self.moved + SLOW_RESULT for seat in self.seats)
        return record._replace(kept_until=min(self.moved + SLOW_RESULT, max(last_look, self.moved) + DAY))

    def occasion(self, log: Log, number: int, now: float) -> str:
        """What a seat that has subscribed is to be notified of, if it has not been already."""
        seat, found = self.seats[number], ""
        if not seat.push or seat.notified == "hurry":
            return ""
        if log.waits_on(number) and self.deadline and now >= self.deadline - warning_seconds(log.state.terms):
            found = "hurry"
        elif log.waits_on(number):
            found = "waiting" if log.rolls or number else "joined"
        elif log.is_over and not seat.left and log.ready[1 - number] and not self.seats[1 - number].left:
            found = "waiting"
        elif log.is_over and not seat.left and "ended" in seat.push and not seat.saw_end:
            found = "ended"
        return "" if found == seat.notified else found

    def notification(self, number: int, to: Subscription) -> Json:
        body = to.get(self.seats[number].notified) or to["waiting"]
        return {"room": self.id, "name": self.seats[1 - number].name, "body": body}
