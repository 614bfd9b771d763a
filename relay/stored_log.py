"""A table's record, log and clock. Nothing here changes until the store has taken it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from math import inf

import orjson

from game.formats.friend.entry import Action, Command, Refused
from game.formats.friend.file import follow
from game.formats.friend.log import Log
from game.online.clock import Clock
from game.online.protocol import Timed, club_of
from game.online.table_record import StoredRoom
from game.rules.json_fields import Json
from relay.store import Store

ENTRIES_A_STEP = 25
# Given a room's name and log, and entered round the write of the entry that ends a match at a club's table.
Report = Callable[[str, Log], AbstractContextManager[None]]


class StoredLog:
    def __init__(self, record: StoredRoom, store: Store, report: Report) -> None:
        self.record, self._store, self._report = record, store, report
        self.log = Log()
        self.clock: Clock | None = None
        self._stored_move = record.moved

    @property
    def deadline(self) -> float:
        return self.clock.deadline[0] if self.clock else inf

    def replay(self, now: float) -> Iterator[None]:
        """Reads a little at each step, so that the caller can serve others in between."""
        while entries := self.entries(self.log.length, ENTRIES_A_STEP):
            for entry in entries:
                self.log = follow(self.log, orjson.loads(entry))
            yield
        if clock := self._store.clock(self.record.id, self.log.length):
            self.clock = Clock.from_json(clock, now).excused(now)
            if self.record.deadline:  # A slow clock has run on meanwhile.
                self.clock = self.clock._replace(since=self.clock.since + self.record.deadline - self.deadline)

    def entries(self, after: int, count: int = -1) -> list[str]:
        return self._store.entries(self.record.id, after, count)

    def _check_place(self, seat: int, command: Command, after: int) -> None:
        if after != self.log.length:
            sent = {**command, "seat": seat}
            if any(sent.items() <= orjson.loads(old).items() for old in self.entries(after, 1)):
                raise Refused("repeat", f"that is entry {after + 1} already")
            raise Refused("stale", f"the log ends at entry {self.log.length}, not {after}")

    def _store_entry(self, record: StoredRoom, seat: int, action: Action, now: float, may_start_clock: bool) -> str:
        """Stores an entry together with the record, and gives it as it is spelt."""
        stamp, log = self.log.as_relay(seat, action, record.dice_key, record.held_shares if self.log.is_slow else ())
        entry = orjson.dumps({**stamp, **action}, option=orjson.OPT_SORT_KEYS).decode()  # As `encode` spells it.
        log = log.chained(entry)
        clock = Clock.new(log, now) if log.matches > self.log.matches else self.clock and self.clock.after(log, now)
        if clock and not clock.is_running and (may_start_clock or log.is_slow):
            clock = clock.started(log, now)
        record = record.after_entry(log, action).scheduled(log, clock)
        # Writing the record as well costs half as much again, so a mere change of time waits for a minute.
        is_news = log.length == 1 or log.is_slow or abs(record.moved - self._stored_move) >= 60
        is_news = is_news or (record.seats, record.kind) != (self.record.seats, self.record.kind)
        is_result = self.log.playing and not log.playing and club_of(record.id)
        with self._report(record.id, log) if is_result else nullcontext():
            self._store.add_entry(record, log.length, entry, clock and clock.to_json(clock.since), with_record=is_news)
        self.record, self.log, self.clock = record, log, clock
        if is_news:
            self._stored_move = record.moved
        return entry

    def save(self, record: StoredRoom) -> None:
        record = record.scheduled(self.log, self.clock)
        if record != self.record or record.moved != self._stored_move:
            self._store.save(record)
            self.record, self._stored_move = record, record.moved

    def log_message(self, entries: list[str], now: float | None = None) -> str:
        """Entries go out as they were stored. Only the latest come with a time, and so with the state and the clock."""
        message: Json = {"type": "log", "entries": [*map(orjson.Fragment, entries)]}
        if now is not None:
            message |= {"state": self.log.summary(), **self.time_left(now)}
        return orjson.dumps(message).decode()

    def time_left(self, now: float) -> Timed:
        return {"clock": self.clock.to_json(now)} if self.clock else {}
