"""Clubs' logs, in the same SQLite file as the rooms."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from game.formats.friend.entry import encode
from game.online.club.entries import Entry


class ClubStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def entries(self, home: str, after: int, count: int = -1) -> list[Entry]:
        query = "SELECT entry FROM club_entries WHERE home = ? AND n > ? ORDER BY n LIMIT ?"
        return [Entry.from_json(json.loads(entry)) for (entry,) in self._db.execute(query, (home, after, count))]

    def homes(self, used_by: float = float("inf")) -> list[str]:
        return [home for (home,) in self._db.execute("SELECT home FROM clubs WHERE used <= ?", (used_by,))]

    def count(self, address: str | None = None) -> int:
        query = "SELECT count(*) FROM clubs WHERE address = coalesce(?, address)"
        return int(self._db.execute(query, (address,)).fetchone()[0])

    def rooms(self, home: str) -> list[str]:
        return [room for (room,) in self._db.execute("SELECT id FROM rooms WHERE id GLOB ?", (f"{home}~*",))]

    def found(self, home: str, address: str, entries: list[Entry]) -> None:
        with self._db:
            self._db.execute("INSERT INTO clubs VALUES (?, ?, ?)", (home, address, entries[0].at))
            for n, entry in enumerate(entries, 1):
                self._insert(home, n, entry)

    @contextmanager
    def adding(self, home: str, n: int, entry: Entry) -> Iterator[None]:
        """Writes entry `n` of a club's log in one transaction with the write, if any, that is made inside."""
        with self._db:
            self._insert(home, n, entry)
            yield

    def add(self, home: str, n: int, entry: Entry) -> None:
        with self._db:
            self._insert(home, n, entry)

    def mark_used(self, home: str, now: float) -> None:
        """To the day, so that most visits write nothing."""
        with self._db:
            self._db.execute("UPDATE clubs SET used = ? WHERE home = ? AND used < ?", (now, home, now - 24 * 60 * 60))

    def delete(self, home: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM club_entries WHERE home = ?", (home,))
            self._db.execute("DELETE FROM clubs WHERE home = ?", (home,))

    def _insert(self, home: str, n: int, entry: Entry) -> None:
        self._db.execute("INSERT INTO club_entries VALUES (?, ?, ?)", (home, n, encode(entry.to_json())))
