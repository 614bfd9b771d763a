"""Rooms, their logs and their chat, in one SQLite file."""

import json
import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import orjson

from game.online.protocol import Line, TimeLeft
from game.online.table_record import StoredRoom, StoredSeat
from game.rules.json_fields import compact

# Script N takes a file from version N to N + 1, and a new file goes through them all.
MIGRATIONS = [
    """
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY, address TEXT NOT NULL, dice_key BLOB NOT NULL, host TEXT NOT NULL, guest TEXT,
        password TEXT, host_name TEXT NOT NULL, guest_name TEXT NOT NULL, moved REAL NOT NULL
    );
    CREATE TABLE entries (room TEXT NOT NULL, n INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (room, n));
    CREATE TABLE chat (room TEXT NOT NULL, seat INTEGER NOT NULL, text TEXT NOT NULL);
    CREATE INDEX chat_by_room ON chat (room);
    """,
    """
    ALTER TABLE rooms RENAME TO earlier_rooms;
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY, address TEXT NOT NULL, dice_key BLOB NOT NULL, seats TEXT NOT NULL, password TEXT,
        moved REAL NOT NULL
    );
    INSERT INTO rooms SELECT id, address, dice_key,
        json_array(json_object('token', host, 'name', host_name), json_object('token', guest, 'name', guest_name)),
        password, moved FROM earlier_rooms;
    DROP TABLE earlier_rooms;
    CREATE INDEX rooms_by_address ON rooms (address);
    ALTER TABLE entries ADD COLUMN clock TEXT;
    ALTER TABLE chat ADD COLUMN n INTEGER;
    UPDATE chat SET n = rowid;
    """,
    """
    CREATE TABLE clubs (home TEXT PRIMARY KEY, address TEXT NOT NULL, used REAL NOT NULL);
    CREATE TABLE club_entries (home TEXT NOT NULL, n INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (home, n));
    """,
    """
    ALTER TABLE chat ADD COLUMN id TEXT;
    ALTER TABLE rooms ADD COLUMN kind TEXT NOT NULL DEFAULT 'live';
    ALTER TABLE rooms ADD COLUMN deadline REAL;
    ALTER TABLE rooms ADD COLUMN due REAL;
    ALTER TABLE rooms ADD COLUMN kept_until REAL;
    DROP INDEX rooms_by_address;
    CREATE INDEX rooms_by_address ON rooms (address, kind);
    CREATE INDEX rooms_by_kind ON rooms (kind);
    CREATE INDEX rooms_by_due ON rooms (due) WHERE due IS NOT NULL;
    CREATE INDEX rooms_by_end ON rooms (kept_until);
    CREATE TABLE awake (at REAL NOT NULL);
    INSERT INTO awake VALUES (0);
    """,
]
VERSION = len(MIGRATIONS)
# No write may wait for the disk, or every table would wait with it: see `sync` and `copy_journal`.
_SETTINGS = ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON", "wal_autocheckpoint = 50000")
_LONG_JOURNAL = 2000  # In changed rows.
_SAVE_ROOM = """
INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
SET (seats, password, moved, kind, deadline, due, kept_until) = (?4, ?5, ?6, ?7, ?8, ?9, ?10)
"""


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file is unsound, as opposed to full or out of reach."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _reader(path: Path) -> "closing[sqlite3.Connection]":
    """A second connection, which holds up no writer. Unlike a plain one, it makes no file where there is none."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True))


def back_up(path: Path, copy: Path) -> None:
    """Writes the database as it is at one moment to a new file, while a relay runs on it or not."""
    with _reader(path) as db:
        copy.touch(mode=0o600, exist_ok=False)
        try:
            db.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error:
            copy.unlink()
            raise


class Store:
    """Each method that writes is one transaction: when it returns, killing the process cannot undo it."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        self.path = path
        with ExitStack() as opened:
            # Rooms are cached in memory, so a second relay on the same file would fork their logs.
            # The lock is on a file of its own, so that a backup can still read this one.
            lock = opened.enter_context(closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=0)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            self.db = opened.enter_context(closing(sqlite3.connect(path, timeout=0)))
            self._prepare()
            self._journal = opened.enter_context(open(f"{path.resolve()}-wal", "r+b"))
            self.close = opened.pop_all().close

    def _prepare(self) -> None:
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError(f"its schema is version {version}, and this relay knows only {VERSION}")
        if version == 0 and self.db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's database")
        self.db.execute("PRAGMA page_size = 2048")  # Of a new file. A move writes two pages, however short it is.
        for setting in _SETTINGS:
            self.db.execute(f"PRAGMA {setting}")
        if version < VERSION:
            self.db.executescript(f"BEGIN; {''.join(MIGRATIONS[version:])} PRAGMA user_version = {VERSION}; COMMIT;")
        self.empty_journal()

    def record(self, room: str) -> StoredRoom | None:
        if not (row := self.db.execute("SELECT * FROM rooms WHERE id = ?", (room,)).fetchone()):
            return None
        record = StoredRoom(*row)
        return record._replace(seats=tuple(StoredSeat(**seat) for seat in json.loads(row[3])))

    def moved(self, room: str) -> float | None:
        row = self.db.execute("SELECT moved FROM rooms WHERE id = ?", (room,)).fetchone()
        return row[0] if row else None

    def entries(self, room: str, after: int, count: int = -1) -> list[str]:
        """As they were encoded. A count of -1 is all of them."""
        query = "SELECT entry FROM entries WHERE room = ? AND n > ? ORDER BY n LIMIT ?"
        return [entry for (entry,) in self.db.execute(query, (room, after, count))]

    def clock(self, room: str, n: int) -> list[TimeLeft] | None:
        """As it stood just after entry `n`."""
        [(clock,)] = self.db.execute("SELECT clock FROM entries WHERE room = ? AND n = ?", (room, n))
        return json.loads(clock) if clock else None

    def chat(self, room: str) -> list[Line]:
        rows = self.db.execute("SELECT n, seat, text FROM chat WHERE room = ? ORDER BY n", (room,))
        return [{"n": n, "seat": seat, "text": text} for n, seat, text in rows]

    def has_chat(self, room: str, line_id: str) -> bool:
        return bool(self.db.execute("SELECT 1 FROM chat WHERE room = ? AND id = ?", (room, line_id)).fetchone())

    def count_rooms(self, **columns: str) -> int:
        where = " AND ".join(["1", *(f"{name} = :{name}" for name in columns)])
        return int(self.db.execute(f"SELECT count(*) FROM rooms WHERE {where}", columns).fetchone()[0])

    def finished_rooms(self, address: str) -> list[str]:
        """The oldest first."""
        return self._rooms("address = ? AND kind = 'finished' ORDER BY moved", address)

    def expired_rooms(self, now: float, keep_seconds: float) -> list[str]:
        idle = self._rooms("kept_until IS NULL AND moved <= ?", now - keep_seconds)
        return idle + self._rooms("kept_until <= ?", now)

    def is_expired(self, room: str, now: float, keep_seconds: float) -> bool:
        return bool(self._rooms("id = ? AND coalesce(kept_until, moved + ?) <= ?", room, keep_seconds, now))

    def due_rooms(self, now: float, most: int) -> list[str]:
        return self._rooms("due <= ? ORDER BY due LIMIT ?", now, most)

    def put_off(self, room: str, until: float) -> None:
        with self.db:
            self.db.execute("UPDATE rooms SET due = ? WHERE id = ?", (until, room))

    def last_awake(self) -> float:
        return float(self.db.execute("SELECT at FROM awake").fetchone()[0])

    def mark_awake(self, now: float, seconds_down: float) -> None:
        """Puts every running slow clock back by the time for which the relay was down."""
        with self.db:
            self.db.execute("UPDATE awake SET at = ?", (now,))
            if seconds_down:
                later = "(deadline, due, kept_until) = (deadline + ?1, due + ?1, kept_until + ?1)"
                self.db.execute(f"UPDATE rooms SET {later} WHERE due IS NOT NULL", (seconds_down,))

    def save(self, record: StoredRoom) -> None:
        with self.db:
            self._save(record)

    def add_entry(
        self, record: StoredRoom, n: int, entry: str, clock: list[TimeLeft] | None, with_record: bool
    ) -> None:
        """Writes entry `n` of a room's log and, with it or not at all, the clock and the room's record."""
        row = record.id, n, entry, clock and orjson.dumps(clock).decode()
        with self.db:
            if with_record:
                self._save(record)
            self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)

    def add_chat(self, room: str, seat: int, text: str, line_id: str, keep: int) -> int:
        """Gives the line's number."""
        with self.db:
            (n,) = self.db.execute("SELECT coalesce(max(n), 0) + 1 FROM chat WHERE room = ?", (room,)).fetchone()
            self.db.execute("INSERT INTO chat VALUES (?, ?, ?, ?, ?)", (room, seat, text, n, line_id))
            older = "SELECT rowid FROM chat WHERE room = ? ORDER BY n DESC LIMIT -1 OFFSET ?"
            self.db.execute(f"DELETE FROM chat WHERE rowid IN ({older})", (room, keep))
        return int(n)

    def delete(self, room: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM entries WHERE room = ?", (room,))
            self.db.execute("DELETE FROM chat WHERE room = ?", (room,))
            self.db.execute("DELETE FROM rooms WHERE id = ?", (room,))

    def sync(self) -> None:
        """When it returns, not even a power cut undoes an earlier write. It waits for the disk, so needs a thread."""
        os.fsync(self._journal.fileno())

    def check(self) -> None:
        """Raises if a write would fail, as on a full disk."""
        self.db.execute(f"PRAGMA user_version = {VERSION}")

    def find_damage(self) -> str | None:
        """Reads the whole file, so it is for a thread of its own."""
        try:
            with _reader(self.path) as db:
                (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.Error as error:
            return str(error) if is_damage(error) else None
        return None if verdict == "ok" else " ".join(verdict.split())

    @property
    def has_long_journal(self) -> bool:
        return self.db.total_changes - self._changes_copied > _LONG_JOURNAL

    def copy_journal(self) -> None:
        """Copies the write-ahead log into the file while writes go on. It waits for the disk, so it is for a thread.

        Call it only on a long journal, and let no other copy overlap it: SQLite before 3.51.3 can lose a write that
        races the copy of a journal that was all copied already.
        """
        with _reader(self.path) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def empty_journal(self, *, erase: bool = True) -> None:
        """Copies what is left, so that the log can start again. Deleted rows linger in it until it is erased."""
        self.db.execute(f"PRAGMA wal_checkpoint({'TRUNCATE' if erase else 'PASSIVE'})")
        self._changes_copied = self.db.total_changes

    def _rooms(self, condition: str, *values: object) -> list[str]:
        return [room for (room,) in self.db.execute(f"SELECT id FROM rooms WHERE {condition}", values)]

    def _save(self, record: StoredRoom) -> None:
        seats = compact([seat._asdict() for seat in record.seats])  # A name is searched for in this spelling.
        self.db.execute(_SAVE_ROOM, (*record[:3], seats, *record[4:]))
