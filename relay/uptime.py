"""Notices the time for which the relay was stopped or asleep, and gives it back to the slow tables on the disk."""

from game.online.clock import SECONDS_TO_RECONNECT
from relay.store import Store

STALL_SECONDS = 2  # The hub is ticked far more often, so after a longer gap it must have been down.
OUTAGE_SECONDS = 60  # A shorter stall only puts off losses on time, since moving every deadline is slow.


class Uptime:
    def __init__(self, store: Store, now: float) -> None:
        self._store = store
        self.last_awake = now
        self.quiet_until = now + SECONDS_TO_RECONNECT  # Players may be on their way back.
        self._owed = now - (store.last_awake() or now)

    def seconds_down(self, now: float) -> float:
        """Since the last call. A change to the time of day counts too, and may be negative."""
        gap, self.last_awake = now - self.last_awake, now
        if abs(gap) <= STALL_SECONDS:
            return 0
        self.quiet_until = now + SECONDS_TO_RECONNECT
        if abs(gap) > OUTAGE_SECONDS:
            self._owed += gap
        return gap

    def give_back(self) -> None:
        """It must come before any stored deadline is believed."""
        if self._owed:
            self._store.mark_awake(self.last_awake, self._owed)
            self._owed = 0

    def record(self) -> None:
        self.give_back()
        self._store.mark_awake(self.last_awake, 0)
