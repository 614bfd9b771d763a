"""The tournament clock: a delay for each turn, and then a bank for the match. The relay runs it; a page shows it."""

from math import inf
from typing import NamedTuple

from game.formats.friend_log import Log
from game.formats.log_entry import COUNT
from game.rules import MONEY
from game.rules.json_fields import Json
from game.table import Doubled, Event, GameEnded, GameStarted, Moved, Rolled, Took


class Pace(NamedTuple):
    """In seconds."""

    delay: int
    bank_a_point: int


PACES = {"fast": Pace(8, 30), "normal": Pace(12, 120)}
NEW_TURN = (GameStarted, Moved, Doubled, Took, GameEnded)
SECONDS_TO_RECONNECT = 15


def seconds_to_show(event: Event) -> float:
    """What a page at its slowest needs to show an event. It is added to the delay, so that watching costs nothing."""
    if isinstance(event, Moved):
        return 0.7 * len(event.steps) or 2.4
    return 1.1 if isinstance(event, Rolled | GameStarted) else 1.8


class Timer(NamedTuple):
    """One seat's side of the clock, in seconds."""

    bank: float
    delay: float
    running: bool = False

    def after(self, seconds: float) -> "Timer":
        if not self.running:
            return self
        return Timer(max(0.0, self.bank - max(0.0, seconds - self.delay)), max(0.0, self.delay - seconds), True)


class Clock(NamedTuple):
    timers: tuple[Timer, ...]  # By seat, as they stood
    since: float  # at this time, or as they will stand until it.

    @classmethod
    def new(cls, log: Log, now: float) -> "Clock | None":
        """For the match that the log has just begun, if it has a clock."""
        terms = log.state.terms
        if not terms.clock:
            return None
        pace = PACES[terms.clock]
        return cls((Timer(pace.bank_a_point * max(terms.length, 1), pace.delay),) * 2, now)

    @property
    def is_running(self) -> bool:
        return any(timer.running for timer in self.timers)

    @property
    def deadline(self) -> tuple[float, int]:
        """When the first seat will be out of time, and that seat."""
        return min(
            (self.since + timer.bank + timer.delay if timer.running else inf, seat)
            for seat, timer in enumerate(self.timers)
        )

    def at(self, now: float) -> "Clock":
        return self if now <= self.since else Clock(tuple(timer.after(now - self.since) for timer in self.timers), now)

    def started(self, log: Log, now: float) -> "Clock":
        """Running for whoever the table waits on."""
        timers, since = self.at(now)
        return Clock(tuple(Timer(*timer[:2], log.waits_on(seat)) for seat, timer in enumerate(timers)), since)

    def after(self, log: Log, now: float) -> "Clock":
        """After the log's last entry. A roll and its play are one turn, and share one delay."""
        timers, since = self.started(log, now) if self.is_running else self
        terms, showing = log.state.terms, sum(map(seconds_to_show, log.events))
        pace, is_new_turn = PACES[terms.clock], any(isinstance(event, NEW_TURN) for event in log.events)
        # An open session has no length to size a bank by, so each game gets one of its own.
        is_refilled = terms.length == MONEY and any(isinstance(event, GameStarted) for event in log.events)
        wound = (
            Timer(pace.bank_a_point if is_refilled else bank, (pace.delay if is_new_turn else delay) + showing, running)
            for bank, delay, running in timers
        )
        return Clock(tuple(wound), since)

    def excused(self, now: float, seconds_down: float = inf) -> "Clock":
        """Gives back the time for which the relay was down, and some more to find it again."""
        return self._replace(since=min(self.since + seconds_down, now) + SECONDS_TO_RECONNECT)

    def to_json(self, now: float) -> list[Json]:
        """In milliseconds left, so that nobody's time of day comes into it."""
        timers, since = self.at(now)
        return [
            {"bank": round(1000 * bank), "delay": round(1000 * (delay + since - now)), "running": running}
            for bank, delay, running in timers
        ]

    @classmethod
    def from_json(cls, seats: list[Json], now: float) -> "Clock":
        first, second = (
            Timer(COUNT(seat["bank"], "a bank") / 1000, COUNT(seat["delay"], "a delay") / 1000, bool(seat["running"]))
            for seat in seats
        )
        return cls((first, second), now)
