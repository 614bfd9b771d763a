"""Which seats of a table to notify by push: each once for what the table waits for, and only if it is not looking."""

from collections.abc import Iterator
from math import inf

from game.formats.friend.log import Log
from game.rules.json_fields import Json
from relay.peer import Peer
from relay.store import StoredRoom

WAIT_SECONDS = 2  # A page that is reloading, or can answer by itself, has done so by then.


class Notifications:
    def __init__(self) -> None:
        self.due = inf
        self._notified: set[int] = set()

    def plan(self, record: StoredRoom, now: float) -> None:
        if record.seats[0].push or record.seats[1].push:
            self.due = now + WAIT_SECONDS

    def heard(self, log: Log, mover: int) -> None:
        """After an entry, whoever made it or is no longer waited for may be notified afresh."""
        self._notified = {seat for seat in self._notified if _is_wanted(log, seat) and seat != mover}

    def make(self, record: StoredRoom, log: Log, peers: list[Peer], now: float) -> Iterator[tuple[int, Json]]:
        """Each seat that the table waits on in vain: its number, and what to tell it."""
        if now < self.due:
            return
        self.due = inf
        for number, seat in enumerate(record.seats):
            is_looking = any(peer.seat == number and not peer.hidden for peer in peers)
            if seat.push and _is_wanted(log, number) and not (is_looking or number in self._notified):
                self._notified.add(number)
                body = seat.push["waiting"] if log.rolls or number else seat.push["joined"]
                yield number, {"room": record.id, "name": record.seats[1 - number].name, "body": body}


def _is_wanted(log: Log, seat: int) -> bool:
    is_asked_for_rematch = log.matches and log.ready[1 - seat]
    return log.waits_on(seat) or bool(is_asked_for_rematch)
