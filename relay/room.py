"""One table: who sits at it, and what each message does to it. It returns what to send, and sends nothing."""

import hmac
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from math import inf

from game.formats.friend.entry import Action, Refused, encode, read_entry
from game.formats.friend.log import Log
from game.online.protocol import LOUNGE, Hello, Line, Message, PlacedCommand, Seating, Welcome, club_of
from game.online.talk import phrases
from game.rules.json_fields import Json
from relay.limits import Limits
from relay.notifications import Notifications
from relay.peer import Delivery, Peer, broadcast, dismissal
from relay.store import Store, StoredRoom
from relay.stored_log import Report, StoredLog
from relay.watchers import Watchers

PAGE = 50  # Entries in one message of history.


def _table_full() -> Refused:
    return Refused("table-full", "both seats are taken")


class Room:
    def __init__(self, record: StoredRoom, store: Store, limits: Limits, report: Report) -> None:
        self._store, self._limits = store, limits
        self.stored = StoredLog(record, store, report)
        self.peers: list[Peer] = []  # All but the watchers.
        self.watchers = Watchers()
        self.notifications = Notifications()
        self.due = 0.0  # When the hub should next tend this room.

    def __contains__(self, peer: Peer) -> bool:
        return peer in self.peers or peer in self.watchers.seen

    @property
    def record(self) -> StoredRoom:
        return self.stored.record

    @property
    def log(self) -> Log:
        return self.stored.log

    def begin(self, entry: Json, now: float) -> None:
        """Opens the table or, at a club's, starts the match while its players are on their way."""
        stamp, action = read_entry(entry)
        self._append(self.record, stamp["seat"], action, now)
        self.excuse(now)

    def enter(self, peer: Peer, hello: Hello, now: float) -> list[Delivery]:
        """Gives a peer the seat that its token owns. Anybody else may look while a seat is free, and then watch."""
        tokens = [seat.token for seat in self.record.seats]
        seat = tokens.index(peer.token) if peer.token in tokens else None
        peer.peeks = hello.get("peek", False)
        if seat is None and (peer.peeks or (self.log.matches and not self._admits_watcher)):
            raise _table_full()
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
        if peer in self.watchers.seen:
            del self.watchers.seen[peer]
            self.due = 0
            return []
        self.peers.remove(peer)
        self._plan_notifications(now)
        return [] if peer.seat is None or peer.peeks else self._announce_seats(now)

    def dismiss(self, peers: list[Peer], why: Refused) -> list[Delivery]:
        self.peers = [peer for peer in self.peers if peer not in peers]
        for peer in peers:
            self.watchers.seen.pop(peer, None)
        return [dismissal(peer, why) for peer in peers]

    def receive(self, peer: Peer, message: Message, now: float) -> list[Delivery]:
        """Any password in the message has been hashed already."""
        if message["type"] == "ping":
            return [Delivery(peer, [encode({"type": "pong", **self.stored.time_left(now)})])]
        if message["type"] == "hidden":
            peer.hidden = message["hidden"]
            self._plan_notifications(now)
            return []
        if message["type"] == "push" and peer.seat is not None:
            self.stored.save(self.record.with_seat(peer.seat, push=message.get("to")))
            self._plan_notifications(now)
            return []
        if peer.peeks or peer in self.watchers.seen:
            raise Refused("not-allowed", "this socket only looks on")
        if peer.seat is not None:
            return self._from_seat(peer.seat, message, now)
        if message["type"] != "command" or message["command"]["type"] != "join":
            raise Refused("not-allowed", "a visitor can only join")
        return self._join(peer, message, now)

    def end_on_time(self, now: float) -> list[Delivery]:
        if not self.stored.clock or now < self.stored.deadline:
            return []
        late = self.stored.clock.deadline[1]
        return self._publish(self._append(self.record._replace(moved=now), late, {"type": "timeout"}, now), now)

    def excuse(self, now: float, seconds_down: float = inf) -> None:
        """The relay has been down, or unable to take a move."""
        if self.stored.clock:
            self.stored.clock = self.stored.clock.excused(now, seconds_down)
            self.due = min(self.due, self.stored.deadline)

    def tend(self, now: float) -> list[Delivery]:
        self.due = min(self.notifications.due, self.stored.deadline)
        return self.watchers.catch_up(self.stored, self._seats(), self.peers, now)

    def _from_seat(self, seat: int, message: Message, now: float) -> list[Delivery]:
        kind = message["command"]["type"] if message["type"] == "command" else message["type"]
        if kind in ("terms", "rematch", "name") and club_of(self.record.id):
            raise Refused("not-allowed", "a club's table is for one match, under its members' names")
        match message["type"]:
            case "command":
                record = self.record if kind == "terms" else self.record._replace(moved=now)
                return self._publish(self._command(record, seat, message, now), now)
            case "chat":
                return self._chat(seat, message["text"])
            case "name":
                return self._amend(self.record.with_seat(seat, name=message["name"]), now)
            case "private":
                return self._amend(self.record.with_seat(seat, private=message["private"]), now)
            case "free_chat":
                return self._amend(self.record.with_seat(seat, free_chat=message["free_chat"]), now)
            case "password" if not self.log.matches:
                return self._amend(self.record._replace(password=message["password"]), now)
        raise Refused("not-allowed", "the password cannot change once the friend has joined")

    def _chat(self, seat: int, text: str) -> list[Delivery]:
        is_free = club_of(self.record.id) != LOUNGE or all(each.free_chat for each in self.record.seats)
        if not (is_free or text in phrases()):
            raise Refused("phrases-only", "strangers use the phrases until both allow more")
        n = self._store.add_chat(self.record.id, seat, text, self._limits.chat_lines_kept)
        line = encode({"type": "chat", "n": n, "seat": seat, "text": text})
        return broadcast(line, [peer for peer in self.peers if peer.seat is not None])

    @property
    def _is_private(self) -> bool:
        return bool(self.record.password) or any(seat.private for seat in self.record.seats)

    @property
    def _admits_watcher(self) -> bool:
        return not self._is_private and len(self.watchers.seen) < self._limits.watchers_per_room

    def _add_watcher(self, peer: Peer) -> None:
        self.watchers.seen[peer], self.due = self.log.length, 0

    def _claim(self, seat: int, device: str, is_automatic: bool) -> None:
        if device == self.record.seats[seat].device:
            return
        if is_automatic:
            raise Refused("replaced", "another device has taken this seat since")
        self.stored.record = self.record.with_seat(seat, device=device)
        with suppress(sqlite3.Error):  # A full disk must not keep a player from the board.
            self._store.save(self.record)

    def _join(self, peer: Peer, message: PlacedCommand, now: float) -> list[Delivery]:
        if self.record.password and not hmac.compare_digest(message.get("password") or "", self.record.password):
            raise Refused("wrong-password", "that is not the table's password")
        chat = self._store.chat(self.record.id)
        record = self.record.with_seat(1, token=peer.token, device=peer.device)._replace(moved=now)
        entry = self._command(record, 1, message, now)
        peer.seat = 1
        self._start_clock(now)
        visitors = [other for other in self.peers if other.seat is None]
        deliveries = self.dismiss([] if self._admits_watcher else visitors, _table_full())
        deliveries += [*self._announce_seats(now), Delivery(peer, [self._greeting(peer, chat)])]
        deliveries += self._publish(entry, now)
        for visitor in [other for other in self.peers if other.seat is None]:
            self.peers.remove(visitor)
            self._add_watcher(visitor)
        return deliveries

    def _command(self, record: StoredRoom, seat: int, message: PlacedCommand, now: float) -> str:
        self.stored.check_place(seat, message["command"], message["after"])
        if self.log.length >= self._limits.entries_per_room:
            raise Refused("log-full", f"a table's log holds {self._limits.entries_per_room} entries")
        return self._append(record, seat, message["command"], now)

    def _append(self, record: StoredRoom, seat: int, action: Action, now: float) -> str:
        entry = self.stored.append(record, seat, action, now, self._both_are_here)
        self.notifications.heard(self.log, seat)
        self._plan_notifications(now)
        self.due = 0 if self.watchers.seen else min(self.due, self.stored.deadline)
        return entry

    def _publish(self, entry: str, now: float) -> list[Delivery]:
        return broadcast(self.stored.message([entry], now), self.peers)

    def _online(self) -> list[bool]:
        seated = [peer.seat for peer in self.peers if not peer.peeks]
        return [0 in seated, 1 in seated]

    @property
    def _both_are_here(self) -> bool:
        """At a club's table both have sat down already, so one who never arrives loses on time."""
        return all(self._online()) or bool(club_of(self.record.id))

    def _start_clock(self, now: float) -> None:
        """A link may be opened hours after it was sent, so a match's clock waits until both have been here at once."""
        if (clock := self.stored.clock) and not clock.is_running and self._both_are_here:
            self.stored.clock = clock.started(self.log, now)
            self.due = min(self.due, self.stored.deadline)

    def _plan_notifications(self, now: float) -> None:
        self.notifications.plan(self.record, now)
        self.due = min(self.due, self.notifications.due)

    def _amend(self, record: StoredRoom, now: float) -> list[Delivery]:
        self.stored.save(record)
        unwanted = self.dismiss([*self.watchers.seen] if self._is_private else [], _table_full())
        return self._announce_seats(now) + unwanted

    def _greeting(self, peer: Peer, chat: list[Line]) -> str:
        greeting: Welcome = {
            "type": "welcome",
            "version": peer.version,
            "seat": peer.seat,
            "count": self.log.length,
            "head": self.log.head,
            "chat": chat,
            "site": peer.site,
            "push": peer.push_key,
        }
        return encode(greeting)

    def _welcome(self, peer: Peer, chat: list[Line], have: int, now: float) -> Delivery:
        """History is read a page at a time, as fast as the socket takes it, so a long log holds up nobody."""
        stored, length, greeting = self.stored, self.log.length, self._greeting(peer, chat)
        pages = range(min(have, length), length, PAGE)
        last = stored.message(stored.entries(pages[-1] if pages else length), now)

        def texts() -> Iterator[str]:
            yield greeting
            yield from (stored.message(stored.entries(after, PAGE)) for after in pages[:-1])
            yield last

        return Delivery(peer, texts())

    def _seats(self) -> Seating:
        return {
            "type": "seats",
            "names": [seat.name for seat in self.record.seats],
            "online": self._online(),
            "locked": bool(self.record.password),
            "private": [seat.private for seat in self.record.seats],
            "free_chat": [seat.free_chat for seat in self.record.seats],
            "watchers": len(self.watchers.seen),
        }

    def _seats_message(self, now: float) -> str:
        return encode({**self._seats(), **self.stored.time_left(now)})

    def _announce_seats(self, now: float) -> list[Delivery]:
        if self.watchers.seen:
            self.due = 0
        return broadcast(self._seats_message(now), self.peers)
