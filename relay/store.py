"""Rooms, their logs and their chat, in one SQLite file."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from game.rules.json_fields import Json

VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    dice_key BLOB NOT NULL,
    host TEXT NOT NULL,
    guest TEXT,
    password TEXT,
    host_name TEXT NOT NULL,
    guest_name TEXT NOT NULL,
    moved REAL NOT NULL
);
CREATE INDEX rooms_by_address ON rooms (address);
CREATE TABLE entries (room TEXT NOT NULL, n INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (room, n));
CREATE TABLE chat (room TEXT NOT NULL, seat INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX chat_by_room ON chat (room);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_SAVE_ROOM = """
INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
SET guest = excluded.guest, password = excluded.password, moved = excluded.moved,
    host_name = excluded.host_name, guest_name = excluded.guest_name
"""


class StoredRoom(NamedTuple):
    """A room apart from its log and chat. `host`, `guest` and `password` are hashes."""

    id: str
    address: str
    dice_key: bytes
    host: str
    guest: str | None = None
    password: str | None = None
    host_name: str = ""
    guest_name: str = ""
    moved: float = 0.0


class Store:
    """Each method that writes is one transaction: when it returns, killing the process cannot undo it."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        self.db = sqlite3.connect(path, timeout=0)
        try:
            self._prepare()
        except sqlite3.Error:
            self.db.close()
            raise

    def _prepare(self) -> None:
        # Rooms are cached in memory, so a second relay on the same file would fork their logs.
        self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError(f"its schema is version {version}, and this relay knows only {VERSION}")
        if version == 0 and self.db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's database")
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            self.db.execute(f"PRAGMA {setting}")
        if version == 0:
            self.db.executescript(SCHEMA)

    def close(self) -> None:
        self.db.close()

    def record(self, room: str) -> StoredRoom | None:
        row = self.db.execute("SELECT * FROM rooms WHERE id = ?", (room,)).fetchone()
        return StoredRoom(*row) if row else None

    def entries(self, room: str, after: int, count: int = -1) -> list[str]:
        """As they were encoded. A count of -1 is all of them."""
        query = "SELECT entry FROM entries WHERE room = ? AND n > ? ORDER BY n LIMIT ?"
        return [entry for (entry,) in self.db.execute(query, (room, after, count))]

    def chat(self, room: str) -> list[Json]:
        rows = self.db.execute("SELECT seat, text FROM chat WHERE room = ? ORDER BY rowid", (room,))
        return [{"seat": seat, "text": text} for seat, text in rows]

    def count_rooms(self, address: str | None = None) -> int:
        where, values = ("", ()) if address is None else ("WHERE address = ?", (address,))
        return int(self.db.execute(f"SELECT count(*) FROM rooms {where}", values).fetchone()[0])

    def idle_since(self, moment: float) -> list[str]:
        return [room for (room,) in self.db.execute("SELECT id FROM rooms WHERE moved <= ?", (moment,))]

    def save(self, record: StoredRoom) -> None:
        with self.db:
            self.db.execute(_SAVE_ROOM, record)

    def add_entry(self, record: StoredRoom, n: int, entry: str, *, with_record: bool) -> None:
        """Writes entry `n` of a room's log and, with it or not at all, the room's record."""
        with self.db:
            if with_record:
                self.db.execute(_SAVE_ROOM, record)
            self.db.execute("INSERT INTO entries VALUES (?, ?, ?)", (record.id, n, entry))

    def add_chat(self, room: str, seat: int, text: str, keep: int) -> None:
        with self.db:
            self.db.execute("INSERT INTO chat VALUES (?, ?, ?)", (room, seat, text))
            older = "SELECT rowid FROM chat WHERE room = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            self.db.execute(f"DELETE FROM chat WHERE rowid IN ({older})", (room, keep))

    def delete(self, room: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM entries WHERE room = ?", (room,))
            self.db.execute("DELETE FROM chat WHERE room = ?", (room,))
            self.db.execute("DELETE FROM rooms WHERE id = ?", (room,))

    def check(self) -> None:
        """Raises if a write would fail, as on a full disk."""
        self.db.execute(f"PRAGMA user_version = {VERSION}")

    def wipe_journal(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
