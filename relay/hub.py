"""All the rooms: opens, finds and forgets them, and holds each address to its limits. It sends nothing."""

import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from game.dice.shares import derive
from game.formats.friend.entry import VERSION, Refused, read_entry
from game.formats.friend.log import Log
from game.online.clock import DAY
from game.online.protocol import ROOM_ID, Hello, Message, Password, PlacedCommand, club_of, read_message
from game.online.table_record import StoredRoom, StoredSeat
from game.rules.json_fields import Json
from relay import logger
from relay.limits import Limits, Throttle
from relay.peer import Delivery, Peer, dismissal
from relay.room import Room, too_old
from relay.service import Service, stretch
from relay.store import Store
from relay.stored_log import Report
from relay.uptime import STALL_SECONDS, Uptime

if TYPE_CHECKING:
    from relay.push import Pusher

WATCHERS_A_STEP = 20
SLOW_TABLES_A_TICK = 500
ON_DISK = 10  # So many times as many tables may wait on the disk as may be played live.


def _no_room() -> Refused:
    return Refused("no-room", "there is no such table: the link is mistyped, or it has expired")


class Hub(Service[Room]):
    def __init__(
        self, store: Store, limits: Limits, clock: Callable[[], float] = time.time, pusher: "Pusher | None" = None
    ) -> None:
        self.store, self.limits, self.clock, self.pusher = store, limits, clock, pusher
        self.report: Report = lambda room, log: nullcontext()
        self.may_chat: Callable[[str, int], bool] = lambda room, seat: True
        self.load_club: Callable[[str], Iterator[None]] = lambda home: iter(())
        self.uptime = Uptime(store, clock)
        self.rooms: dict[str, Room] = {}  # Those in use; the rest wait in the store.
        super().__init__("table", self.rooms, read_message)
        self.sockets: Counter[str] = Counter()
        self._messages, self._connections = (Throttle(limits.messages), Throttle(limits.connections))
        self._tries, self._hashes = (Throttle(limits.password_tries), Throttle(limits.password_hashes))

    def connect(self, peer: Peer) -> None:
        """Admits a socket, or raises. Either way, `disconnect` must follow."""
        self.sockets[peer.address] += 1
        if self.sockets[peer.address] > self.limits.sockets_per_address:
            raise Refused("too-many-sockets", f"an address may hold {self.limits.sockets_per_address} sockets")
        if not self._connections.allows(peer.address, self.clock()):
            raise Refused("too-fast", "too many connections from this address")
        if not ROOM_ID.fullmatch(peer.room):
            raise _no_room()

    def disconnect(self, peer: Peer) -> list[Delivery]:
        self.sockets[peer.address] -= 1
        if not self.sockets[peer.address]:
            del self.sockets[peer.address]
        room = self.rooms.get(peer.room)
        return room.leave(peer, self._now()) if room and peer in room else []

    def count_frame(self, peer: Peer) -> None:
        if not self._messages.allows(peer, self.clock()):
            raise Refused("too-fast", "too many messages on this socket")

    def password_work(self, peer: Peer, message: Password | PlacedCommand) -> Callable[[], str] | None:
        room, now = self.rooms.get(peer.room), self.clock()
        joining = message["type"] == "command"
        if not room or peer not in room.peers or not message["password"] or (joining and not room.record.password):
            return None
        if not self._hashes.allows(peer.address, now) or (joining and not self._tries.allows(peer.room, now)):
            raise Refused("too-many-tries", "too many passwords: wait half a minute")
        return partial(stretch, message["password"], derive(room.record.dice_key, "salt"))

    def open(
        self, name: str, address: str, most: int, seats: tuple[StoredSeat, ...], opening: Json, version: int = VERSION
    ) -> Room:
        """Makes a room, unless the address has the `most` of its kind that it may. Finished ones do not count."""
        opening = {"type": "open", "seat": 0, "n": 1} | opening
        log = Log().then(read_entry(opening))
        if version < log.version:
            raise too_old()
        kind = "slow" if log.is_slow else "live"
        if self.store.count_rooms(address=address, kind=kind) >= most or not self._clear_space(address, ON_DISK * most):
            raise Refused("too-many-rooms", f"an address may have {most} tables")
        if self.store.count_rooms(kind=kind) >= self.limits.rooms * (ON_DISK if kind == "slow" else 1):
            raise Refused("too-many-rooms", "the relay is full")
        record = StoredRoom(name, address, secrets.token_bytes(32), seats, moved=self._now())
        room = Room(record, self.store, self.limits, self.report)
        room.begin(opening, record.moved)
        self.rooms[name] = room
        logger.info("room %.6s: opened by %s", name, address)
        return room

    def forget(self, name: str) -> list[Delivery]:
        self.store.delete(name)
        self.damaged.discard(name)
        room = self.rooms.pop(name, None)
        logger.info("room %.6s: forgotten", name)
        return room.dismiss([*room.peers, *room.watchers], _no_room()) if room else []

    def tick(self) -> Iterator[list[Delivery]]:
        """Does what only the time brings about: losses on time, notifications and news for watchers, in steps."""
        now = self._now()
        for room in [room for room in self.rooms.values() if room.due <= now]:
            if self.rooms.get(room.record.id) is room:
                yield from self._tend(room)
        if now >= self.uptime.quiet_until:
            try:
                self.uptime.give_back()
                for name in self.store.due_rooms(now, SLOW_TABLES_A_TICK):
                    yield from self._tend_slow(name)
            except sqlite3.Error as error:
                self.uptime.quiet_until = now + STALL_SECONDS
                self.failed("slow", error)

    def sweep(self) -> Iterator[list[Delivery]]:
        """Forgets expired rooms and lets go of idle ones, one at each step, so that others are served in between."""
        for throttle in (self._messages, self._connections, self._tries, self._hashes):
            throttle.tidy(self.clock())
        now = self._now()
        with suppress(sqlite3.Error):  # On a full disk, deleting may still work.
            self.uptime.record()
        for name in [*self.store.expired_rooms(now, self.limits.keep_seconds), *self.rooms]:
            try:
                yield self._forget_if_expired(name)
                self._unload_if_idle(name)
            except sqlite3.Error as error:
                self.failed(name, error)
        self.store.empty_journal()

    def _now(self) -> float:
        """A machine that slept, a stopped process or a change to the time of day must cost no player any time."""
        now = self.clock()
        if gap := self.uptime.seconds_down(now):
            for room in self.rooms.values():
                room.excuse(now, gap)
        return now

    def _tend(self, room: Room) -> Iterator[list[Delivery]]:
        try:
            yield room.end_on_time(self._now())
            if self.rooms.get(room.record.id) is not room:
                return
            for seat in room.seats_to_notify(self._now()):
                self._notify(room.record, seat)
            news = room.tend(self._now())
            yield from (news[at : at + WATCHERS_A_STEP] for at in range(0, len(news), WATCHERS_A_STEP))
        except sqlite3.Error as error:
            room.due = self.clock() + STALL_SECONDS
            self.failed(room.record.id, error)

    def _tend_slow(self, name: str) -> Iterator[list[Delivery]]:
        try:
            yield from ([] for _ in self.loading(name))
            room = self.find(name)
        except Refused:  # A later relay wrote it.
            room = None
        if room:
            yield from self._tend(room)
            self._unload_if_idle(name)
        else:
            self.store.put_off(name, self.clock() + DAY)

    def _unload_if_idle(self, name: str) -> None:
        if (room := self.rooms.get(name)) and room.is_idle:
            room.save(room.record)
            del self.rooms[name]

    def _clear_space(self, address: str, most: int) -> bool:
        """Finished tables give way to a new one, the oldest first."""
        if self.store.count_rooms(address=address) < most:
            return True
        for name in self.store.finished_rooms(address):
            if name not in self.rooms or self.rooms[name].is_idle:
                self.forget(name)
                return True
        return False

    def failed(self, name: str, error: sqlite3.Error) -> Refused:
        if room := self.rooms.get(name):
            room.excuse(self._now())
        return super().failed(name, error)

    def _name(self, peer: Peer) -> str:
        return peer.room

    def _has_entered(self, peer: Peer) -> bool:
        return peer.room in self.rooms and peer in self.rooms[peer.room]

    def _replay(self, name: str) -> Iterator[None]:
        if club_of(name):
            yield from self.load_club(club_of(name))  # Or the table's result would have it read in one go.
        if name not in self.rooms and (record := self.store.record(name)):
            if record.deadline:
                self._now()
                self.uptime.give_back()
                record = self.store.record(name) or record
            room = Room(record, self.store, self.limits, self.report)
            for _ in room.replay(self._now()):
                yield
                if name in self.rooms or self.store.record(name) != record:  # Somebody else has come first.
                    return
            self.rooms[name] = room

    def _notify(self, record: StoredRoom, number: int) -> None:
        occasion, subscription = record.seats[number].notified, record.seats[number].push

        def unsubscribe() -> None:
            with suppress(sqlite3.Error, Refused):
                if (room := self.find(record.id)) and room.record.seats[number].push == subscription:
                    room.save(room.record.with_seat(number, push=None))

        def is_still_true() -> bool:
            stored = self.store.record(record.id)
            return stored is not None and stored.seats[number].notified == occasion

        if self.pusher and subscription:
            message, ends = record.notification(number, subscription), record.deadline or self._expiry(record)
            self.pusher.send(subscription, message, unsubscribe, ends - self.clock(), is_still_true)

    def _answer(self, peer: Peer, message: Message) -> list[Delivery]:
        if not self._has_entered(peer):
            raise _no_room()
        if forgotten := self._forget_if_expired(peer.room):
            return forgotten
        room = self.rooms[peer.room]
        if message["type"] == "withdraw":
            if peer.seat != 0 or room.log.matches:
                raise Refused("not-allowed", "only its sender withdraws an invitation, until the friend joins")
            return self.forget(peer.room)
        if message["type"] == "chat" and peer.seat is not None and not self.may_chat(peer.room, peer.seat):
            raise Refused("muted", "an organiser has muted you")
        subscription = message.get("to") if message["type"] == "push" else None
        if subscription and not (self.pusher and self.pusher.accepts(subscription["endpoint"])):
            raise Refused("no-push", "this relay does not post to that push service")
        deliveries = room.receive(peer, message, self._now())
        is_deserted = message["type"] == "leave" and all(seat.left for seat in room.record.seats)
        return self.forget(peer.room) if is_deserted else deliveries

    def _greet(self, peer: Peer, hello: Hello) -> list[Delivery]:
        if forgotten := self._forget_if_expired(peer.room):
            return [*forgotten, dismissal(peer, _no_room())]
        peer.push_key = self.pusher.key if self.pusher else None
        if not (room := self.rooms.get(peer.room)):
            if "open" not in hello or club_of(peer.room):
                raise _no_room()
            seats, most = (StoredSeat(peer.token), StoredSeat()), self.limits.rooms_per_address
            room = self.open(peer.room, peer.address, most, seats, dict(hello["open"]), hello["version"])
        return room.enter(peer, hello, self._now())

    def _expiry(self, record: StoredRoom) -> float:
        return record.kept_until or record.moved + self.limits.keep_seconds

    def _forget_if_expired(self, name: str) -> list[Delivery]:
        if room := self.rooms.get(name):
            is_expired = self._expiry(room.record) <= self.clock() and not room.record.deadline
        else:
            is_expired = self.store.is_expired(name, self.clock(), self.limits.keep_seconds)
        return self.forget(name) if is_expired else []
