"""Those who watch a table. They are served after the players, and a few times a second at most."""

from game.formats.friend.entry import encode
from game.online.protocol import Seating
from relay.peer import Delivery, Peer, broadcast
from relay.stored_log import StoredLog


class Watchers:
    def __init__(self) -> None:
        self.seen: dict[Peer, int] = {}  # How many entries each has been sent.
        self._seats_told: Seating | None = None

    def catch_up(self, stored: StoredLog, seats: Seating, players: list[Peer], now: float) -> list[Delivery]:
        """The players too are told how many watch."""
        deliveries = []
        if seats != self._seats_told and (self.seen or self._seats_told):
            deliveries += broadcast(encode({**seats, **stored.time_left(now)}), [*players, *self.seen])
        self._seats_told = seats if self.seen else None
        for count in set(self.seen.values()) - {stored.log.length}:
            behind = [watcher for watcher, seen in self.seen.items() if seen == count]
            deliveries += broadcast(stored.message(stored.entries(count), now), behind)
        self.seen = dict.fromkeys(self.seen, stored.log.length)
        return deliveries
