"""One table: who sits at it, and what each message does to it. It returns what to send, and sends nothing."""

import hmac
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.formats.friend_log import Log
from game.formats.log_entry import VERSION, Refused, encode
from game.rules.json_fields import Json
from relay.limits import Limits
from relay.store import Store, StoredRoom

PAGE = 100  # Entries in one message of history.


@dataclass(eq=False, slots=True)
class Peer:
    """One socket. Until its hello it has no token, and as a visitor it has no seat."""

    room: str
    address: str
    site: str | None = None  # Where others reach this relay, told to a browser on the relay's own machine.
    token: str | None = None  # Hashed.
    seat: int | None = None


class Delivery(NamedTuple):
    to: Peer
    texts: Iterable[str]
    last: bool = False  # The socket is closed after it.


def dismissal(peer: Peer, refusal: Refused) -> Delivery:
    return Delivery(peer, [encode(refusal.message())], last=True)


def _table_full() -> Refused:
    return Refused("table-full", "both seats are taken")


def _log_message(entries: list[str], log: Log | None = None) -> str:
    """The entries are JSON already, and go out as they were stored."""
    state = f',"state":{encode(log.summary())}' if log else ""
    return f'{{"type":"log","entries":[{",".join(entries)}]{state}}}'


class Room:
    """Nothing here changes until the store has taken it, so a failed write leaves the room as it was."""

    __slots__ = ("_limits", "_store", "log", "peers", "record")

    def __init__(self, record: StoredRoom, store: Store, limits: Limits) -> None:
        self.record, self._store, self._limits = record, store, limits
        self.peers: list[Peer] = []
        self.log = Log()
        for entry in store.entries(record.id, 0):
            self.log = self.log.then(json.loads(entry))

    def open(self, opening: Json) -> None:
        self._append(self.record, {"type": "open", "seat": 0, "n": 1} | opening)

    def enter(self, peer: Peer, have: int) -> list[Delivery]:
        """Gives a peer the seat that its token owns, or else lets it look while a seat is free."""
        tokens = (self.record.host, self.record.guest)
        seat = tokens.index(peer.token) if peer.token in tokens else None
        if seat is None and self.record.guest:
            raise _table_full()
        peer.seat = seat
        welcome = self._welcome(peer, have)
        rivals = [other for other in self.peers if other.seat == seat]
        if seat is None:
            oldest = rivals[:1] if len(rivals) >= self._limits.visitors_per_room else []
            ousted = self.dismiss(oldest, Refused("too-many-sockets", "the table has too many visitors"))
        else:
            ousted = self.dismiss(rivals, Refused("replaced", "a newer socket has taken this seat"))
        self.peers.append(peer)
        return [*ousted, *self._announce_seats(), welcome]

    def leave(self, peer: Peer) -> list[Delivery]:
        self.peers.remove(peer)
        return [] if peer.seat is None else self._announce_seats()

    def dismiss(self, peers: list[Peer], why: Refused) -> list[Delivery]:
        self.peers = [peer for peer in self.peers if peer not in peers]
        return [dismissal(peer, why) for peer in peers]

    def receive(self, peer: Peer, message: Json, now: float) -> list[Delivery]:
        """Any password in the message has been hashed already."""
        kind = message["type"]
        if kind == "ping":
            return [Delivery(peer, [encode({"type": "pong"})])]
        if peer.seat is None:
            if kind != "join":
                raise Refused("not-allowed", "a visitor can only join")
            return self._join(peer, message, now)
        match kind:
            case "chat":
                self._store.add_chat(self.record.id, peer.seat, message["text"], self._limits.chat_lines_kept)
                line = encode({"type": "chat", "seat": peer.seat, "text": message["text"]})
                return [Delivery(other, [line]) for other in self.peers if other.seat is not None]
            case "name":
                column = "guest_name" if peer.seat else "host_name"
                return self._amend(self.record._replace(**{column: message["name"]}))
            case "password":
                if self.record.guest:
                    raise Refused("not-allowed", "the password cannot change once the friend has joined")
                return self._amend(self.record._replace(password=message["password"]))
        record = self.record if kind == "terms" else self.record._replace(moved=now)
        entry = self._append(record, self._entry_for(peer.seat, message))
        return self._broadcast(_log_message([entry], self.log))

    def _join(self, peer: Peer, message: Json, now: float) -> list[Delivery]:
        if self.record.password and not hmac.compare_digest(message.get("password") or "", self.record.password):
            raise Refused("wrong-password", "that is not the table's password")
        chat = self._store.chat(self.record.id)
        entry = self._append(self.record._replace(guest=peer.token, moved=now), self._entry_for(1, message))
        peer.seat = 1
        visitors = [other for other in self.peers if other.seat is None]
        return [
            *self.dismiss(visitors, _table_full()),
            *self._announce_seats(),
            Delivery(peer, [encode(self._greeting(peer, chat))]),
            *self._broadcast(_log_message([entry], self.log)),
        ]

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

    def _append(self, record: StoredRoom, command: Json) -> str:
        entry, log = self.log.as_relay(command, record.dice_key)
        # Writing the record as well costs half as much again, so a mere change of time waits for a new minute.
        same_minute = record.moved // 60 == self.record.moved // 60
        is_news = log.length == 1 or not same_minute or record.guest != self.record.guest
        self._store.add_entry(record, log.length, entry, with_record=is_news)
        self.record, self.log = record, log
        return entry

    def _amend(self, record: StoredRoom) -> list[Delivery]:
        self._store.save(record)
        self.record = record
        return self._announce_seats()

    def _greeting(self, peer: Peer, chat: list[Json]) -> Json:
        whole = {"count": self.log.length, "head": self.log.head}
        return {"type": "welcome", "version": VERSION, "seat": peer.seat, "site": peer.site, "chat": chat} | whole

    def _welcome(self, peer: Peer, have: int) -> Delivery:
        """History is read a page at a time, as fast as the socket takes it, so a long log holds up nobody."""
        log, room = self.log, self.record.id
        greeting = self._greeting(peer, [] if peer.seat is None else self._store.chat(room))

        def texts() -> Iterator[str]:
            yield encode(greeting)
            after = min(have, log.length)
            while log.length - after > PAGE:
                yield _log_message(self._store.entries(room, after, PAGE))
                after += PAGE
            yield _log_message(self._store.entries(room, after, log.length - after), log)

        return Delivery(peer, texts())

    def _announce_seats(self) -> list[Delivery]:
        names, locked = [self.record.host_name, self.record.guest_name], bool(self.record.password)
        online = [any(peer.seat == seat for peer in self.peers) for seat in (0, 1)]
        return self._broadcast(encode({"type": "seats", "names": names, "online": online, "locked": locked}))

    def _broadcast(self, text: str) -> list[Delivery]:
        return [Delivery(peer, [text]) for peer in self.peers]
