"""The seats that this browser holds, kept so that closing a tab loses none."""

import json
import os
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.online.clock import DAY
from game.online.protocol import MAX_NAME
from game.online.rivals import Rivals
from game.online.seat import VERSION
from game.online.seat import Seat as Seat
from game.rules.json_fields import Json, compact, read_list, read_matching, read_text

INDEX = "friends"
# The relay forgets after a day without a move, and the friend may move for some time after this browser last looked.
KEEP_SECONDS = 3 * DAY
KEEP_SLOW_SECONDS = 60 * DAY  # The friend's week, this player's, a month for the result, and the relay's outages.
LULL_SECONDS = 15 * 60  # After this long without a move, a live match counts as laid aside.
PAGE = 25  # Entries under one key of a log's copy, so that a move rewrites little.
MOST_COPIED = 2000


class Index(NamedTuple):
    name: str = ""  # The player's own, offered again at the next table.
    rooms: tuple[str, ...] = ()
    player: str = ""

    @classmethod
    def from_json(cls, data: Json) -> "Index":
        rooms = tuple(read_text(room, "a room", 64) for room in read_list(data.get("rooms"), "the rooms", 0, 10_000))
        player = read_matching(data.get("player", ""), "the player", "[0-9a-f]{0,64}")
        return cls(read_text(data.get("name"), "the name", MAX_NAME), rooms, player)


class Seats:
    """Each seat has a key of its own, so tabs at different tables never write over each other."""

    def __init__(self, storage: Storage, clock: Callable[[], float]) -> None:
        self.storage, self.clock, self.rivals = storage, clock, Rivals(storage)
        self._new_player = os.urandom(16).hex()

    @property
    def name(self) -> str:
        return self._index().name

    @property
    def is_playing(self) -> bool:
        """Whether a live match is under way in any tab of this browser, or was left a moment ago."""
        live = [seat for seat in self.listed() if seat.stage == "playing" and not seat.is_slow]
        return any(seat.seen > self.clock() - LULL_SECONDS for seat in live)

    def player(self) -> str:
        """What a friend's browser knows this one again by. It is stored with the first seat."""
        if (index := self._index()).rooms and not index.player:
            self._write(index)
        return index.player or self._new_player

    def rename(self, name: str) -> None:
        self._write(self._index()._replace(name=name))

    def find(self, room: str) -> Seat | None:
        return self.storage.load(f"friend.{room}", VERSION, Seat.from_json)

    def listed(self) -> list[Seat]:
        """The latest first. Seats that the relay must have forgotten are thrown away."""
        seats = []
        for room in self._index().rooms:
            seat = self.find(room)
            if seat is None or seat.seen < self.clock() - (KEEP_SLOW_SECONDS if seat.is_slow else KEEP_SECONDS):
                self.remove(room)
            elif seat.stage != "gone":
                seats.append(seat)
        return sorted(seats, key=lambda seat: -seat.seen)

    def save(self, seat: Seat) -> None:
        """A tab that has fallen behind must not move the pin back."""
        room, stored = seat.room, self.find(seat.room)
        if stored and stored.credentials.length > seat.credentials.length:
            return
        self.storage.save(f"friend.{room}", seat.to_json())
        is_news = not stored or (stored.pair, stored.tally, stored.friend) != (seat.pair, seat.tally, seat.friend)
        if seat.pair and any(seat.tally) and is_news:
            self.rivals.note(seat)
        if room not in (index := self._index()).rooms:
            self._write(index._replace(rooms=(*index.rooms, room)))

    def remove(self, room: str) -> None:
        index = self._index()
        self.drop_copy(room)
        self.storage.remove(f"friend.{room}")
        self.storage.remove(f"outbox.{room}")
        self._write(index._replace(rooms=tuple(other for other in index.rooms if other != room)))

    def copy_log(self, room: str, entries: list[Json], copied: int) -> None:
        """Keeps a log for when the relay is out of reach, as far as there is room. So many are there already."""
        for start in range(copied - copied % PAGE, min(len(entries), MOST_COPIED), PAGE):
            page = compact(entries[start : start + PAGE])
            if not self.storage.write(f"friend-log.{room}.{start // PAGE}", page, optional=True):
                return

    def copied_log(self, room: str) -> Iterator[list[Json]]:
        """Page by page, and unchecked."""
        for number in count():
            if (page := self.storage.read(f"friend-log.{room}.{number}")) is None:
                return
            yield json.loads(page)

    def drop_copy(self, room: str) -> bool:
        """Says whether there was one."""
        had_one = self.storage.read(f"friend-log.{room}.0") is not None
        for number in range(MOST_COPIED // PAGE):
            self.storage.remove(f"friend-log.{room}.{number}")
        return had_one

    def make_room(self) -> bool:
        """The relay has every log too, so the copies are the first thing to give up."""
        return any(self.drop_copy(room) for room in self._index().rooms)

    def _index(self) -> Index:
        return self.storage.load(INDEX, VERSION, Index.from_json) or Index()

    def _write(self, index: Index) -> None:
        self.storage.save(INDEX, {"version": VERSION} | index._asdict() | {"player": index.player or self._new_player})
