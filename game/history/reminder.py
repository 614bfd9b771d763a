"""The little that the first screen must know of the library, kept in `localStorage` so that it need not be opened."""

import time
from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.i18n import ngettext
from game.rules.json_fields import Json, read_bool, read_int, read_list, read_object

KEY = "study"
VERSION = 2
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
    shows_figures: bool = False  # In a review.
    streak: int = 0  # Of days with their puzzle solved, up to `daily`.
    results: dict[str, str] = {}  # noqa: RUF012  # Against each level: W or L for each match, oldest first.

    def has_done_daily(self, now: float) -> bool:
        return self.daily == local_day(now)

    @classmethod
    def load(cls, storage: Storage) -> "Reminder":
        return storage.load(KEY, VERSION, cls._from_json) or cls()

    def save(self, storage: Storage) -> None:
        storage.save(KEY, {"version": VERSION} | self._replace(noted=self.noted[-MOST_NOTED:])._asdict(), optional=True)

    @classmethod
    def _from_json(cls, data: Json) -> "Reminder":
        is_first = data["version"] == 1  # It has no results, so the library is opened as if reviews were waiting.
        return cls(
            read_int(data.get("daily"), "the day", 0, NEVER),
            read_int(data.get("due"), "the time", 0, NEVER),
            read_bool(data.get("has_queue"), "has_queue") or is_first,
            read_bool(data.get("names_asked"), "names_asked"),
            tuple(map(str, read_list(data.get("noted"), "noted", 0, MOST_NOTED))),
            read_bool(data.get("shows_figures", False), "shows_figures"),
            read_int(data.get("streak", 0), "the streak", 0, NEVER),
            {level: str(results) for level, results in read_object(data.get("results", {}), "results").items()},
        )


def streak_text(reminder: Reminder, now: float) -> str:
    """A streak stands until a whole day has been missed."""
    days = reminder.streak if reminder.daily >= local_day(now) - 1 else 0
    return ngettext("{n} day in a row", "{n} days in a row", days).format(n=days) if days else ""
