"""One table: who sits at it, and what each message does to it. It returns what to send, and sends nothing."""

import hmac
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from math import inf

import orjson

from game.formats.friend.entry import VERSION, Refused, encode, version_needed
from game.formats.friend.file import follow
from game.formats.friend.log import Log
from game.online.clock import Clock
from game.online.protocol import LOUNGE, club_of
from game.online.talk import phrases
from game.rules.json_fields import Json
from relay.calls import Calls
from relay.limits import Limits
from relay.peer import Delivery, Peer, broadcast, dismissal
from relay.store import Store, StoredRoom

PAGE = 50  # Entries in one message of history.
# Given a room's name and log, and entered round the write of the entry that ends a match at a club's table.
Report = Callable[[str, Log], AbstractContextManager[None]]


def _table_full() -> Refused:
    return Refused("table-full", "both seats are taken")


def _too_old() -> Refused:
    return Refused("version", f"this table's terms need version {VERSION} of the protocol")


class Room:
    """Nothing here changes until the store has taken it, so a failed write leaves the room as it was."""

    def __init__(self, record: StoredRoom, store: Store, limits: Limits, report: Report) -> None:
        self.record, self._store, self._limits, self._report = record, store, limits, report
        self.peers: list[Peer] = []
        self.watchers: list[Peer] = []  # Served by `tend`, after the players and a few times a second at most.
        self.log = Log()
        self.clock: Clock | None = None
        self.due = inf  # When the hub should next tend this room.
        self._version = 1  # The oldest protocol that can read the log.
        self._stored_move = record.moved
        self.calls = Calls()
        self._seats_told = ""  # To the watchers.

    def __contains__(self, peer: Peer) -> bool:
        return peer in self.peers or peer in self.watchers

    def replay(self, now: float) -> Iterator[None]:
        """Reads the stored log a little at each step, so that the caller can serve others in between."""
        while entries := self._store.entries(self.record.id, self.log.length, PAGE // 2):
            for entry in map(json.loads, entries):
                self.log, self._version = follow(self.log, entry), max(self._version, version_needed(entry))
            yield
        if clock := self._store.clock(self.record.id, self.log.length):
            self.clock = Clock.from_json(clock, now)
            self.excuse(now)

    def open(self, opening: Json, version: int, now: float) -> None:
        if version < version_needed(opening):
            raise Refused("illegal", f"version {version} of the protocol has no such terms")
        self._append(self.record, {"type": "open", "seat": 0, "n": 1} | opening, now)

    def begin(self, join: Json, now: float) -> None:
        """Starts the match at a club's table, whose players are on their way to it."""
        self._append(self.record, join, now)
        self.excuse(now)

    def enter(self, peer: Peer, hello: Json, now: float) -> list[Delivery]:
        """Gives a peer the seat that its token owns. Anybody else may look while a seat is free, and then watch."""
        tokens = [seat.token for seat in self.record.seats]
        seat = tokens.index(peer.token) if peer.token in tokens else None
        peer.peeks = hello.get("peek", False)
        if seat is None and (peer.peeks or (self.log.matches and not self._may_watch(peer))):
            raise _table_full()
        if peer.version < self._version:
            raise _too_old()
        if seat is not None and not peer.peeks:
            self._claim(seat, peer.device, hello.get("again", False))
        peer.seat, chat = seat, [] if seat is None else self._store.chat(self.record.id)
        if seat is None and self.log.matches:
            self._add_watcher(peer)
            return [Delivery(peer, [self._seats_message(now)]), self._welcome(peer, chat, hello.get("have", 0), now)]
        rivals = [other for other in self.peers if (other.seat, other.peeks) == (seat, peer.peeks)]
        if seat is None or peer.peeks:
            oldest = rivals[:1] if len(rivals) >= self._limits.visitors_per_room else []
            ousted = self.dismiss(oldest, Refused("too-many-sockets", "the table has too many visitors"))
        else:
            ousted = self.dismiss(rivals, Refused("replaced", "a newer socket has taken this seat"))
        self.peers.append(peer)
        self._start_clock(now)
        return [*ousted, *self._announce_seats(now), self._welcome(peer, chat, hello.get("have", 0), now)]

    def leave(self, peer: Peer, now: float) -> list[Delivery]:
        if peer in self.watchers:
            self.watchers.remove(peer)
            self.due = 0
            return []
        self.peers.remove(peer)
        self._plan_calls(now)
        return [] if peer.seat is None or peer.peeks else self._announce_seats(now)

    def dismiss(self, peers: list[Peer], why: Refused) -> list[Delivery]:
        self.peers = [peer for peer in self.peers if peer not in peers]
        self.watchers = [peer for peer in self.watchers if peer not in peers]
        return [dismissal(peer, why) for peer in peers]

    def receive(self, peer: Peer, message: Json, now: float) -> list[Delivery]:
        """Any password in the message has been hashed already."""
        kind = message["type"]
        if kind == "ping":
            return [Delivery(peer, [self._timed(encode({"type": "pong"}), now)])]
        if kind == "hidden":
            peer.hidden = message["hidden"]
            self._plan_calls(now)
            return []
        if kind == "push" and peer.seat is not None:
            self._save(self.record.with_seat(peer.seat, push=message.get("to")))
            self._plan_calls(now)
            return []
        if peer.peeks or peer in self.watchers:
            raise Refused("not-allowed", "this socket only looks on")
        if peer.seat is None:
            if kind != "join":
                raise Refused("not-allowed", "a visitor can only join")
            return self._join(peer, message, now)
        club = club_of(self.record.id)
        match kind:
            case "terms" | "rematch" | "name" if club:
                raise Refused("not-allowed", "a club's table is for one match, under its members' names")
            case "chat":
                is_free = club != LOUNGE or all(seat.free_chat for seat in self.record.seats)
                if not (is_free or message["text"] in phrases()):
                    raise Refused("phrases-only", "strangers use the phrases until both allow more")
                n = self._store.add_chat(self.record.id, peer.seat, message["text"], self._limits.chat_lines_kept)
                line = encode({"type": "chat", "n": n, "seat": peer.seat, "text": message["text"]})
                return [Delivery(other, [line]) for other in self.peers if other.seat is not None]
            case "name" | "private" | "free_chat":
                return self._amend(self.record.with_seat(peer.seat, **{kind: message[kind]}), now)
            case "password":
                if self.log.matches:
                    raise Refused("not-allowed", "the password cannot change once the friend has joined")
                return self._amend(self.record._replace(password=message["password"]), now)
        record = self.record if kind == "terms" else self.record._replace(moved=now)
        return self._publish(self._append(record, self._entry_for(peer.seat, message), now), now)

    def end_on_time(self, now: float) -> list[Delivery]:
        if not self.clock or now < self.clock.deadline[0]:
            return []
        timeout = {"type": "timeout", "seat": self.clock.deadline[1], "n": self.log.length + 1}
        return self._publish(self._append(self.record._replace(moved=now), timeout, now), now)

    def excuse(self, now: float, seconds_down: float = inf) -> None:
        """The relay has been down, or unable to take a move."""
        if self.clock:
            self.clock = self.clock.excused(now, seconds_down)
            self.due = min(self.due, self.clock.deadline[0])

    def unsubscribe(self, seat: int, subscription: Json) -> None:
        if self.record.seats[seat].push == subscription:
            self._save(self.record.with_seat(seat, push=None))

    def tend(self, now: float) -> list[Delivery]:
        """Brings the watchers up to date, and tells everybody how many they are."""
        self.due = min(self.calls.due, self.clock.deadline[0] if self.clock else inf)
        seats = encode(self._seats())
        is_news = seats != self._seats_told and bool(self.watchers or self._seats_told)
        self._seats_told = seats if self.watchers else ""
        deliveries = broadcast(self._seats_message(now), self.peers + self.watchers) if is_news else []
        for seen in {watcher.seen for watcher in self.watchers} - {self.log.length}:
            behind = [watcher for watcher in self.watchers if watcher.seen == seen]
            deliveries += broadcast(self._log_message(self._store.entries(self.record.id, seen), now), behind)
        for watcher in self.watchers:
            watcher.seen = self.log.length
        return deliveries

    @property
    def _is_private(self) -> bool:
        return bool(self.record.password) or any(seat.private for seat in self.record.seats)

    def _may_watch(self, peer: Peer) -> bool:
        return peer.version > 1 and not self._is_private and len(self.watchers) < self._limits.watchers_per_room

    def _add_watcher(self, peer: Peer) -> None:
        self.watchers.append(peer)
        peer.seen, self.due = self.log.length, 0

    def _claim(self, seat: int, device: str, is_automatic: bool) -> None:
        if device == self.record.seats[seat].device:
            return
        if is_automatic:
            raise Refused("replaced", "another device has taken this seat since")
        self.record = self.record.with_seat(seat, device=device)
        with suppress(sqlite3.Error):  # A full disk must not keep a player from the board.
            self._store.save(self.record)

    def _join(self, peer: Peer, message: Json, now: float) -> list[Delivery]:
        if self.record.password and not hmac.compare_digest(message.get("password") or "", self.record.password):
            raise Refused("wrong-password", "that is not the table's password")
        chat = self._store.chat(self.record.id)
        record = self.record.with_seat(1, token=peer.token, device=peer.device)._replace(moved=now)
        entry = self._append(record, self._entry_for(1, message), now)
        peer.seat = 1
        self._start_clock(now)
        visitors = [other for other in self.peers if other.seat is None]
        deliveries = self.dismiss([other for other in visitors if not self._may_watch(other)], _table_full())
        deliveries += [*self._announce_seats(now), Delivery(peer, [self._greeting(peer, chat)])]
        deliveries += self._publish(entry, now)
        for visitor in [other for other in self.peers if other.seat is None]:
            self.peers.remove(visitor)
            self._add_watcher(visitor)
        return deliveries

    def _entry_for(self, seat: int, command: Json) -> Json:
        after = command["after"]
        entry = {name: value for name, value in command.items() if name not in ("after", "password")}
        entry |= {"seat": seat, "n": after + 1}
        if after != self.log.length:
            if any(entry.items() <= json.loads(old).items() for old in self._store.entries(self.record.id, after, 1)):
                raise Refused("repeat", f"that is entry {after + 1} already")
            raise Refused("stale", f"the log ends at entry {self.log.length}, not {after}")
        if after >= self._limits.entries_per_room:
            raise Refused("log-full", f"a table's log holds {self._limits.entries_per_room} entries")
        return entry

    def _append(self, record: StoredRoom, command: Json, now: float) -> str:
        entry, log = self.log.as_relay(command, record.dice_key)
        clock = Clock.new(log, now) if log.matches > self.log.matches else self.clock and self.clock.after(log, now)
        if clock and not clock.is_running and self._both_are_here:
            clock = clock.started(log, now)
        # Writing the record as well costs half as much again, so a mere change of time waits for a minute.
        is_news = log.length == 1 or abs(record.moved - self._stored_move) >= 60 or record.seats != self.record.seats
        is_result = self.log.playing and not log.playing and club_of(record.id)
        with self._report(record.id, log) if is_result else nullcontext():
            self._store.add_entry(record, log.length, entry, clock and clock.to_text(clock.since), with_record=is_news)
        self.record, self.log, self.clock = record, log, clock
        if is_news:
            self._stored_move = record.moved
        self._version = max(self._version, version_needed(command))
        self.calls.heard(log, command["seat"])
        self._plan_calls(now)
        self.due = 0 if self.watchers else min(self.due, clock.deadline[0] if clock else inf)
        return entry

    def _publish(self, entry: str, now: float) -> list[Delivery]:
        """An older page would take an entry that it cannot read for cheating, so it is never sent one."""
        outdated = [peer for peer in self.peers if peer.version < self._version]
        dismissals = self.dismiss(outdated, _too_old()) if outdated else []
        return broadcast(self._log_message([entry], now), self.peers) + dismissals

    def _online(self) -> list[bool]:
        seated = [peer.seat for peer in self.peers if not peer.peeks]
        return [0 in seated, 1 in seated]

    @property
    def _both_are_here(self) -> bool:
        """At a club's table both have sat down already, so one who never arrives loses on time."""
        return all(self._online()) or bool(club_of(self.record.id))

    def _start_clock(self, now: float) -> None:
        """A link may be opened hours after it was sent, so a match's clock waits until both have been here at once."""
        if self.clock and not self.clock.is_running and self._both_are_here:
            self.clock = self.clock.started(self.log, now)
            self.due = min(self.due, self.clock.deadline[0])

    def _plan_calls(self, now: float) -> None:
        self.calls.plan(self.record, now)
        self.due = min(self.due, self.calls.due)

    def _save(self, record: StoredRoom) -> None:
        if record != self.record:
            self._store.save(record)
            self.record = record

    def _amend(self, record: StoredRoom, now: float) -> list[Delivery]:
        self._save(record)
        unwanted = self.dismiss(self.watchers if self._is_private else [], _table_full())
        return self._announce_seats(now) + unwanted

    def _greeting(self, peer: Peer, chat: list[Json]) -> str:
        own = {"version": peer.version, "seat": peer.seat, "site": peer.site, "push": peer.push_key, "chat": chat}
        return encode({"type": "welcome", "count": self.log.length, "head": self.log.head} | own)

    def _welcome(self, peer: Peer, chat: list[Json], have: int, now: float) -> Delivery:
        """History is read a page at a time, as fast as the socket takes it, so a long log holds up nobody."""
        room, length, greeting = self.record.id, self.log.length, self._greeting(peer, chat)
        pages = range(min(have, length), length, PAGE)
        rest = pages[-1] if pages else length
        last = self._log_message(self._store.entries(room, rest), now)

        def texts() -> Iterator[str]:
            yield greeting
            for after in pages[:-1]:
                yield f'{{"type":"log","entries":[{",".join(self._store.entries(room, after, PAGE))}]}}'
            yield last

        return Delivery(peer, texts())

    def _log_message(self, entries: list[str], now: float) -> str:
        """The entries are JSON already, and go out as they were stored."""
        state = orjson.dumps(self.log.summary(), default=tuple, option=orjson.OPT_SORT_KEYS).decode()
        return self._timed(f'{{"type":"log","entries":[{",".join(entries)}],"state":{state}}}', now)

    def _timed(self, message: str, now: float) -> str:
        return f'{message[:-1]},"clock":{self.clock.to_text(now)}}}' if self.clock else message

    def _seats(self) -> Json:
        return {
            "type": "seats",
            "names": [seat.name for seat in self.record.seats],
            "online": self._online(),
            "locked": bool(self.record.password),
            "private": [seat.private for seat in self.record.seats],
            "free_chat": [seat.free_chat for seat in self.record.seats],
            "watchers": len(self.watchers),
        }

    def _seats_message(self, now: float) -> str:
        return self._timed(encode(self._seats()), now)

    def _announce_seats(self, now: float) -> list[Delivery]:
        if self.watchers:
            self.due = 0
        return broadcast(self._seats_message(now), self.peers)
