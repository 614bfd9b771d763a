"""A delay for each turn, and then a bank for the match. A slow match has days of delay, and no bank."""

from math import inf
from typing import NamedTuple

from game.formats.friend.log import Log
from game.online.protocol import TimeLeft
from game.rules import MONEY, ClockSpeed, Terms
from game.table import Doubled, Event, GameEnded, GameStarted, Moved, Rolled, Took


class Allowance(NamedTuple):
    """In seconds."""

    delay: int
    bank_a_point: int


DAY = 24 * 60 * 60
ALLOWANCES = {ClockSpeed.FAST: Allowance(8, 30), ClockSpeed.NORMAL: Allowance(12, 120)}
ALLOWANCES |= {speed: Allowance(speed.days * DAY, 0) for speed in ClockSpeed if speed.days}
NEW_TURN = {GameStarted, Moved, Doubled, Took, GameEnded}
SECONDS_TO_RECONNECT = 15


def warning_seconds(terms: Terms) -> float:
    """With so much left for a slow move, the player is told again."""
    return min(DAY, terms.clock.days * DAY / 4)


def seconds_to_show(event: Event) -> float:
    """What a page at its slowest needs to show an event. It is added to the delay, so that watching costs nothing."""
    if isinstance(event, Moved):
        return 0.7 * len(event.steps) or 2.4
    return 1.1 if isinstance(event, (Rolled, GameStarted)) else 1.8


class Timer(NamedTuple):
    """One seat's side of the clock, in seconds."""

    bank: float
    delay: float
    running: bool = False

    def after(self, seconds: float) -> "Timer":
        if not self.running or seconds <= 0:
            return self
        left = self.delay - seconds
        return Timer(self.bank, left, True) if left >= 0 else Timer(max(0.0, self.bank + left), 0.0, True)


class Clock(NamedTuple):
    timers: tuple[Timer, Timer]  # By seat, as they stood
    since: float  # at this time, or as they will stand until it.

    @classmethod
    def new(cls, log: Log, now: float) -> "Clock | None":
        """For the match that the log has just begun, if it has a clock."""
        terms = log.state.terms
        if not terms.clock:
            return None
        pace = ALLOWANCES[terms.clock]
        timer = Timer(pace.bank_a_point * max(terms.length, 1), pace.delay)
        return cls((timer, timer), now)

    @property
    def is_running(self) -> bool:
        return self.timers[0].running or self.timers[1].running

    @property
    def deadline(self) -> tuple[float, int]:
        """When the first seat will be out of time, and that seat."""
        first, second = [bank + delay if running else inf for bank, delay, running in self.timers]
        return (self.since + first, 0) if first <= second else (self.since + second, 1)

    def at(self, now: float) -> "Clock":
        (first, second), since = self
        return self if now <= since else Clock((first.after(now - since), second.after(now - since)), now)

    def started(self, log: Log, now: float) -> "Clock":
        """Running for whoever the table waits on."""
        (first, second), since = self.at(now)
        return Clock((first._replace(running=log.waits_on(0)), second._replace(running=log.waits_on(1))), since)

    def after(self, log: Log, now: float) -> "Clock":
        """After the log's last entry. A roll and its play are one turn, and share one delay."""
        terms, kinds = log.state.terms, set(map(type, log.events))
        pace, showing = ALLOWANCES[terms.clock], sum(map(seconds_to_show, log.events))
        # An open session has no length to size a bank by, so each game gets one of its own.
        is_refilled = terms.length == MONEY and GameStarted in kinds

        def wound(seat: int) -> Timer:
            bank, delay, _ = self.timers[seat].after(now - self.since)
            bank, delay = pace.bank_a_point if is_refilled else bank, pace.delay if kinds & NEW_TURN else delay
            return Timer(bank, delay + showing, self.is_running and log.waits_on(seat))

        return Clock((wound(0), wound(1)), max(now, self.since))

    def excused(self, now: float, seconds_down: float = inf) -> "Clock":
        """Gives back the time for which the relay was down, and some more to find it again."""
        return self._replace(since=min(self.since + seconds_down, now) + SECONDS_TO_RECONNECT)

    def to_json(self, now: float) -> list[TimeLeft]:
        timers, since = self.at(now)
        return [
            {"bank": round(1000 * bank), "delay": round(1000 * (delay + since - now)), "running": running}
            for bank, delay, running in timers
        ]

    @classmethod
    def from_json(cls, seats: list[TimeLeft], now: float) -> "Clock":
        first, second = (Timer(seat["bank"] / 1000, seat["delay"] / 1000, seat["running"]) for seat in seats)
        return cls((first, second), now)
