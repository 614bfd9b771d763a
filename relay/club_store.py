"""Clubs' logs, in the same SQLite file as the rooms."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import orjson

from game.formats.friend.entry import encode
from game.online.club.entries import Entry
from game.online.club.log import Club
from game.online.protocol import club_of
from game.rules.json_fields import compact

ROWS_A_STEP = 500


class ClubStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def entries(self, home: str, after: int, count: int) -> list[Entry]:
        query = "SELECT entry FROM club_entries WHERE home = ? AND n > ? ORDER BY n LIMIT ?"
        return [Entry.from_json(orjson.loads(entry)) for (entry,) in self._db.execute(query, (home, after, count))]

    def has_log(self, home: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM club_entries WHERE home = ? AND n = 1", (home,)).fetchone())

    def homes(self, used_by: float) -> list[str]:
        return [home for (home,) in self._db.execute("SELECT home FROM clubs WHERE used <= ?", (used_by,))]

    def count(self, address: str | None = None) -> int:
        query = "SELECT count(*) FROM clubs WHERE address = coalesce(?, address)"
        return int(self._db.execute(query, (address,)).fetchone()[0])

    def rooms(self, home: str, seating: str | None = None) -> list[str]:
        """All of a club's, or those with a seat under this name."""
        query = "SELECT id FROM rooms WHERE id GLOB ? AND instr(seats, ?)"
        return [room for (room,) in self._db.execute(query, (f"{home}~*", "" if seating is None else compact(seating)))]

    def found(self, home: str, address: str, entries: list[Entry]) -> None:
        with self._db:
            self._db.execute("INSERT INTO clubs VALUES (?, ?, ?)", (home, address, entries[0].at))
            for n, entry in enumerate(entries, 1):
                self._insert(home, n, entry)

    @contextmanager
    def adding(self, club: Club, entry: Entry) -> Iterator[None]:
        """Writes the club's next entry in one transaction with the write, if any, that is made inside."""
        with self._db:
            self._insert(club_of(club.address), club.length + 1, entry)
            yield

    def mark_used(self, home: str, now: float) -> None:
        """To the day, so that most visits write nothing."""
        with self._db:
            self._db.execute("UPDATE clubs SET used = ? WHERE home = ? AND used < ?", (now, home, now - 24 * 60 * 60))

    def erasing(self, home: str, field: str, text: str) -> Iterator[int]:
        """Empties a field wherever it holds this text, in short steps. Each gives the entries that it changed."""
        change = "UPDATE club_entries SET entry = json_set(entry, ?1, '') WHERE home = ?2 AND n > ?3 AND n <= ?4"
        for after in self._steps(home):
            with self._db:
                values = f"$.{field}", home, after, after + ROWS_A_STEP, f'"{field}":{compact(text)}'
                changed = self._db.execute(f"{change} AND instr(entry, ?5)", values).rowcount
            yield changed

    def end(self, home: str) -> None:
        """Without its first entry a club is gone. If `deleting` the rest is cut short, a sweep takes it for idle."""
        with self._db:
            self._db.execute("DELETE FROM club_entries WHERE home = ? AND n = 1", (home,))
            self._db.execute("UPDATE clubs SET used = 0, address = '' WHERE home = ?", (home,))

    def deleting(self, home: str) -> Iterator[None]:
        for after in reversed(self._steps(home)):
            with self._db:
                self._db.execute("DELETE FROM club_entries WHERE home = ? AND n > ?", (home, after))
            yield
        with self._db:
            self._db.execute("DELETE FROM clubs WHERE home = ?", (home,))

    def _steps(self, home: str) -> range:
        [(length,)] = self._db.execute("SELECT max(n) FROM club_entries WHERE home = ?", (home,))
        return range(0, length or 0, ROWS_A_STEP)

    def _insert(self, home: str, n: int, entry: Entry) -> None:
        self._db.execute("INSERT INTO club_entries VALUES (?, ?, ?)", (home, n, encode(entry.to_json())))
