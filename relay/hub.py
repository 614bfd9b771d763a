"""All the rooms: opens, finds and forgets them, and holds each address to its limits. It sends nothing."""

import hashlib
import logging
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from game.dice.shares import derive
from game.formats.log_entry import Refused, encode
from game.online.protocol import ROOM_ID
from game.rules.json_fields import Json
from relay.limits import Limits, Throttle
from relay.room import Delivery, Peer, Room, dismissal
from relay.store import Store, StoredRoom

logger = logging.getLogger("relay")


def _no_room() -> Refused:
    return Refused("no-room", "there is no such table: the link is mistyped, or it has expired")


def _stretch(password: str, salt: bytes) -> str:
    return hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32).hex()


class Hub:
    def __init__(self, store: Store, limits: Limits, clock: Callable[[], float] = time.time) -> None:
        self.store, self.limits, self._clock = store, limits, clock
        self.rooms: dict[str, Room] = {}  # Those used since the start; the rest wait in the store.
        self.sockets: Counter[str] = Counter()
        self._messages, self._connections = (Throttle(limits.messages), Throttle(limits.connections))
        self._tries, self._hashes = (Throttle(limits.password_tries), Throttle(limits.password_hashes))

    def connect(self, peer: Peer) -> None:
        """Admits a socket, or raises. Either way, `disconnect` must follow."""
        self.sockets[peer.address] += 1
        if self.sockets[peer.address] > self.limits.sockets_per_address:
            raise Refused("too-many-sockets", f"an address may hold {self.limits.sockets_per_address} sockets")
        if not self._connections.allows(peer.address, self._clock()):
            raise Refused("too-fast", "too many connections from this address")
        if not ROOM_ID.fullmatch(peer.room):
            raise _no_room()

    def disconnect(self, peer: Peer) -> list[Delivery]:
        self.sockets[peer.address] -= 1
        if not self.sockets[peer.address]:
            del self.sockets[peer.address]
        room = self.rooms.get(peer.room)
        return room.leave(peer) if room and peer in room.peers else []

    def count_frame(self, peer: Peer) -> None:
        if not self._messages.allows(peer, self._clock()):
            raise Refused("too-fast", "too many messages on this socket")

    def password_work(self, peer: Peer, message: Json) -> Callable[[], str] | None:
        """The slow hash that this message's password needs, for the caller to run off the event loop."""
        room, now = self.rooms.get(peer.room), self._clock()
        joining = message["type"] == "join"
        if not room or peer not in room.peers or not message["password"] or (joining and not room.record.password):
            return None
        if not self._hashes.allows(peer.address, now) or (joining and not self._tries.allows(peer.room, now)):
            raise Refused("too-many-tries", "too many passwords: wait half a minute")
        return partial(_stretch, message["password"], derive(room.record.dice_key, "salt"))

    def receive(self, peer: Peer, message: Json) -> list[Delivery]:
        try:
            return self._route(peer, message)
        except sqlite3.Error as error:
            logger.error("room %.6s: the database failed: %s", peer.room, error)
            raise Refused("storage", "the relay cannot store anything just now") from None

    def refuse(self, peer: Peer, refusal: Refused) -> Delivery:
        """A refusal ends the socket only if it has no place in a room, or floods."""
        logger.debug("room %.6s: refused %s: %s", peer.room, peer.address, refusal.code)
        room = self.rooms.get(peer.room)
        if room and peer in room.peers and refusal.code != "too-fast":
            return Delivery(peer, [encode(refusal.message())])
        if refusal.code.startswith("too-"):
            logger.warning("%s is over a limit: %s", peer.address, refusal)
        return dismissal(peer, refusal)

    def sweep(self) -> Iterator[list[Delivery]]:
        """Forgets idle rooms, one at each step, so that the caller can serve others in between."""
        for throttle in (self._messages, self._connections, self._tries, self._hashes):
            throttle.tidy(self._clock())
        idle = self.store.idle_since(self._clock() - self.limits.keep_seconds)
        for room in idle:
            yield self._forget_if_idle(room)
        if idle:
            self.store.wipe_journal()

    def _route(self, peer: Peer, message: Json) -> list[Delivery]:
        if (message["type"] == "hello") != (peer.token is None):
            raise Refused("not-allowed", "the first message, and only the first, is hello")
        if forgotten := self._forget_if_idle(peer.room):
            return [*forgotten, dismissal(peer, _no_room())]
        room = self.rooms.get(peer.room)
        if peer.token is None:
            peer.token = hashlib.sha256(message["token"].encode()).hexdigest()
            room = self.rooms[peer.room] = room or self._load_or_open(peer, peer.token, message.get("open"))
            return room.enter(peer, message.get("have", 0))
        if not room or peer not in room.peers:
            raise _no_room()
        return room.receive(peer, message, self._clock())

    def _load_or_open(self, peer: Peer, token: str, opening: Json | None) -> Room:
        if record := self.store.record(peer.room):
            return Room(record, self.store, self.limits)
        if opening is None:
            raise _no_room()
        if self.store.count_rooms(peer.address) >= self.limits.rooms_per_address:
            raise Refused("too-many-rooms", f"an address may have {self.limits.rooms_per_address} tables")
        if self.store.count_rooms() >= self.limits.rooms:
            raise Refused("too-many-rooms", "the relay is full")
        record = StoredRoom(peer.room, peer.address, secrets.token_bytes(32), token, moved=self._clock())
        room = Room(record, self.store, self.limits)
        room.open(opening)
        logger.info("room %.6s: opened by %s", peer.room, peer.address)
        return room

    def _forget_if_idle(self, name: str) -> list[Delivery]:
        room = self.rooms.get(name)
        record = room.record if room else self.store.record(name)
        if record is None or record.moved > self._clock() - self.limits.keep_seconds:
            return []
        self.store.delete(name)
        self.rooms.pop(name, None)
        logger.info("room %.6s: forgotten", name)
        return room.dismiss(room.peers, _no_room()) if room else []
