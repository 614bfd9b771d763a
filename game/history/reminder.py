"""The little that the first screen must know of the library, kept in `localStorage` so that it need not be opened."""

import time
from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.rules.json_fields import Json, read_bool, read_int, read_list

KEY = "study"
VERSION = 1
MOST_NOTED = 20
NEVER = 2**53
DAY = 86_400  # Seconds.


def local_day(now: float) -> int:
    return int(now + time.localtime(now).tm_gmtoff) // DAY


class Reminder(NamedTuple):
    daily: int = 0  # The last day, counted from 1970, whose puzzle was answered.
    due: int = NEVER  # When the next puzzle comes back, in seconds since 1970.
    has_queue: bool = False  # Matches wait for their review.
    names_asked: bool = False
    noted: tuple[str, ...] = ()  # The latest results, so that one which was deleted does not return with a reload.

    def has_done_daily(self, now: float) -> bool:
        return self.daily == local_day(now)

    @classmethod
    def load(cls, storage: Storage) -> "Reminder":
        return storage.load(KEY, VERSION, cls._from_json) or cls()

    def save(self, storage: Storage) -> None:
        storage.save(KEY, {"version": VERSION} | self._replace(noted=self.noted[-MOST_NOTED:])._asdict(), optional=True)

    @classmethod
    def _from_json(cls, data: Json) -> "Reminder":
        return cls(
            read_int(data.get("daily"), "the day", 0, NEVER),
            read_int(data.get("due"), "the time", 0, NEVER),
            read_bool(data.get("has_queue"), "has_queue"),
            read_bool(data.get("names_asked"), "names_asked"),
            tuple(map(str, read_list(data.get("noted"), "noted", 0, MOST_NOTED))),
        )
