"""Notices the time for which the relay was stopped or asleep, and gives it back to the slow tables on the disk."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from game.online.clock import SECONDS_TO_RECONNECT
from relay.store import Store

STALL_SECONDS = 2  # The hub is ticked far more often, so after a longer gap it must have been down.
OUTAGE_SECONDS = 60  # A shorter stall only puts off losses on time, since moving every deadline is slow.


class Uptime:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock, self._owed = store, clock, 0.0
        self.last_awake = clock()
        self._wake(self.last_awake - (store.last_awake() or self.last_awake))

    def seconds_down(self, now: float) -> float:
        """Since the last call. A change to the time of day counts too, and may be negative."""
        gap, self.last_awake = now - self.last_awake, now
        if abs(gap) <= STALL_SECONDS:
            return 0
        self._wake(gap if abs(gap) > OUTAGE_SECONDS else 0)
        return gap

    def _wake(self, seconds_owed: float) -> None:
        self._owed += seconds_owed
        with suppress(sqlite3.Error):
            self.give_back()
        self.last_awake = self._clock()  # That may have taken a while, which is no new stall.
        self.quiet_until = self.last_awake + SECONDS_TO_RECONNECT  # Players may be on their way back.

    def give_back(self) -> None:
        """It must come before any stored deadline is believed."""
        if self._owed:
            self._store.mark_awake(self.last_awake, self._owed)
            self._owed = 0

    def record(self) -> None:
        self.give_back()
        self._store.mark_awake(self.last_awake, 0)
