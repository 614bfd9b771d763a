"""The little that the first screen must know of the library, kept in `localStorage` so that it need not be opened."""

import time
from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.formats.shapes import reader
from game.i18n import ngettext
from game.rules.json_fields import Json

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
        reminder = reader(Reminder)([data.get(name, default) for name, default in cls()._asdict().items()])
        # Version 1 has no results, so the library is opened as if reviews were waiting.
        return reminder._replace(has_queue=reminder.has_queue or data["version"] == 1)


def streak_text(reminder: Reminder, now: float) -> str:
    """A streak stands until a whole day has been missed."""
    days = reminder.streak if reminder.daily >= local_day(now) - 1 else 0
    return ngettext("{n} day in a row", "{n} days in a row", days).format(n=days) if days else ""
