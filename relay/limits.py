"""How much one client may ask of the relay, and the counters that hold it to that."""

from collections.abc import Hashable
from typing import NamedTuple


class Rate(NamedTuple):
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


class Limits(NamedTuple):
    """Every limit but the sizes of a message and its texts, which are the protocol's."""

    rooms: int = 20_000
    rooms_per_address: int = 50
    sockets_per_address: int = 400
    visitors_per_room: int = 8
    watchers_per_room: int = 500
    entries_per_room: int = 10_000  # Then nothing new starts, and what is under way may take as many again.
    chat_lines_kept: int = 100
    unsent_messages: int = 256
    keep_seconds: float = 24 * 60 * 60
    hello_seconds: float = 10
    messages: Rate = Rate(60, 20)
    connections: Rate = Rate(400, 5)
    password_tries: Rate = Rate(5, 1 / 30)
    password_hashes: Rate = Rate(20, 1 / 3)
    lounge: bool = True
    clubs: int = 10_000
    clubs_per_address: int = 10
    club_tables_per_address: int = 2000  # Besides its other rooms: a day's play for a full hall.
    club_keep_seconds: float = 180 * 24 * 60 * 60
    club_joins: Rate = Rate(200, 1 / 60)  # For each address, wrong passwords too. The next four are for each member.
    club_chat: Rate = Rate(10, 1 / 2)
    club_changes: Rate = Rate(20, 1 / 10)
    club_challenges: Rate = Rate(10, 1 / 30)
    club_organising: Rate = Rate(200, 1)


class Throttle:
    """Holds each key to a rate, by remembering when the key will have paid off what it has used."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._paid_off: dict[Hashable, float] = {}

    def allows(self, key: Hashable, now: float) -> bool:
        owed = max(0.0, self._paid_off.get(key, now) - now) * self._rate.per_second
        if owed > self._rate.burst - 1 + 1e-3:
            return False
        self._paid_off[key] = now + (owed + 1) / self._rate.per_second
        return True

    def tidy(self, now: float) -> None:
        self._paid_off = {key: when for key, when in self._paid_off.items() if when > now}
