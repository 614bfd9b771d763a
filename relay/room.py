"""One table: who sits at it, and what each message does to it. It returns what to send, and sends nothing."""

import hmac
import sqlite3
from collections.abc import Iterator
from math import inf

from game.formats.friend.entry import OLDEST_VERSION, Action, Refused, encode, read_entry
from game.formats.friend.log import Log
from game.online import notifications
from game.online.keeping import has_room_for
from game.online.protocol import LOUNGE, Hello, Line, Message, PlacedCommand, Seating, Welcome, club_of
from game.online.table_record import StoredRoom
from game.online.talk import phrases
from game.rules.json_fields import Json
from relay.limits import Limits
from relay.peer import Delivery, Peer, broadcast, dismissal
from relay.store import Store
from relay.stored_log import Report, StoredLog
from relay.watchers import Watchers

PAGE = 50  # Entries in one message of history.


def _table_full() -> Refused:
    return Refused("table-full", "both seats are taken")


def too_old() -> Refused:
    return Refused("version", "a slow table needs version 3 of the protocol: update the client")


class Room:
    def __init__(self, record: StoredRoom, store: Store, limits: Limits, report: Report) -> None:
        self._store, self._limits = store, limits
        self.stored = StoredLog(record, store, report)
        self.peers: list[Peer] = []  # All but the watchers.
        self.watchers = Watchers()
        self._notify_at = inf
        self.due = 0.0  # When the hub should next tend this room.

    def __contains__(self, peer: Peer) -> bool:
        return peer in self.peers or peer in self.watchers.seen

    @property
    def record(self) -> StoredRoom:
        return self.stored.record

    @property
    def log(self) -> Log:
        return self.stored.log

    @property
    def is_idle(self) -> bool:
        """Whether its record and log are all there is to it, so that it may leave the memory."""
        is_timed = self.stored.deadline < inf and not self.log.is_slow
        return not (self.peers or self.watchers.seen or is_timed or self._notify_at < inf)

    def begin(self, entry: Json, now: float) -> None:
        """Opens the table or, at a club's, starts the match while its players are on their way."""
        stamp, action = read_entry(entry)
        self._append(self.record, stamp["seat"], action, now)
        self.excuse(now)

    def enter(self, peer: Peer, hello: Hello, now: float) -> list[Delivery]:
        """Gives a peer the seat that its token owns. Anybody else may look while a seat is free, and then watch."""
        tokens = [seat.token for seat in self.record.seats]
        seat = tokens.index(peer.token) if peer.token in tokens else None
        peer.peeks, peer.hidden, peer.greeted_at = (
            hello.get("peek", False),
            hello.get("hidden", False),
            hello.get("at", 0),
        )
        if seat is None and (peer.peeks or (self.log.matches and not self._admits_watcher)):
            raise _table_full()
        if peer.version < self.log.version:
            raise too_old()
        if seat is not None and not peer.peeks:
            self._claim(seat, peer, hello.get("again", False))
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
        self._note_presence(now)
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
            return self._announce_seats(now) if self._note_presence(now) else []
        if message["type"] == "leave" and peer.seat is not None and self.log.is_over:
            return self._amend(self.record.with_seat(peer.seat, left=True, saw_end=now), now)
        if message["type"] == "push" and peer.seat is not None:
            self.stored.save(self.record.with_seat(peer.seat, push=message.get("to")))
            self._plan_notifications(now)
            return []
        if peer.peeks or peer in self.watchers.seen:
            raise Refused("not-allowed", "this socket only looks on")
        if peer.seat is not None:
            return self._from_seat(peer.seat, message, peer.command_id, now)
        if message["type"] != "command" or message["command"]["type"] != "join":
            raise Refused("not-allowed", "a visitor can only join")
        return self._join(peer, message, now)

    def rename(self, seat: int, name: str, now: float) -> list[Delivery]:
        return self._amend(self.record.with_seat(seat, name=name), now)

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

    def due_notifications(self, now: float) -> list[notifications.Notification]:
        """Marks them as sent. At a live table, a player who is looking is notified on looking away."""
        if now < min(self._notify_at, self.record.due or inf):
            return []
        record, wanted = self.record, []
        for each in notifications.to_send(record, self.log, now):
            if each.occasion == "hurry" or not any(peer.seat == each.seat and not peer.hidden for peer in self.peers):
                wanted.append(each)
            if each in wanted or self.log.is_slow:
                record = record.with_seat(each.seat, notified=each.occasion)
        self.stored.save(record)
        self._notify_at = inf
        return wanted

    def tend(self, now: float) -> list[Delivery]:
        self.due = min(self._notify_at, self.stored.deadline)
        return self.watchers.catch_up(self.stored, self._seats(), self.peers, now)

    def _from_seat(self, seat: int, message: Message, message_id: str, now: float) -> list[Delivery]:
        kind = message["command"]["type"] if message["type"] == "command" else message["type"]
        if kind in ("terms", "rematch", "name") and club_of(self.record.id):
            raise Refused("not-allowed", "a club's table is for one match, under its members' names")
        if kind == "rematch" and self.record.seats[1 - seat].left:
            raise Refused("not-allowed", "the other player has left the table")
        match message["type"]:
            case "command":
                # New terms put nothing off, except that an invitation which stops being slow starts its one day.
                is_move = kind != "terms" or (self.log.is_slow and not self.log.matches)
                record = self.record._replace(moved=now) if is_move else self.record
                return self._publish(self._command(record, seat, message, now), now)
            case "hold" if message["after"] != self.log.length:
                raise Refused("stale", f"the log ends at entry {self.log.length}")
            case "hold":
                self.stored.save(self.record.holding(self.log, seat, message))
                return []
            case "chat":
                return self._chat(seat, message["text"], message_id)
            case "name":
                return self.rename(seat, message["name"], now)
            case "private":
                return self._amend(self.record.with_seat(seat, private=message["private"]), now)
            case "free_chat":
                return self._amend(self.record.with_seat(seat, free_chat=message["free_chat"]), now)
            case "password" if not self.log.matches or (message_id and message["password"] == self.record.password):
                return self._amend(self.record._replace(password=message["password"]), now)
        raise Refused("not-allowed", "a password is set before the friend joins, and a seat is left after the match")

    def _chat(self, seat: int, text: str, line_id: str) -> list[Delivery]:
        if line_id and self._store.has_chat(self.record.id, line_id):
            return []
        is_free = club_of(self.record.id) != LOUNGE or all(each.free_chat for each in self.record.seats)
        if not (is_free or text in phrases()):
            raise Refused("phrases-only", "strangers use the phrases until both allow more")
        n = self._store.add_chat(self.record.id, seat, text, line_id, self._limits.chat_lines_kept)
        line = encode({"type": "chat", "n": n, "seat": seat, "text": text})
        return broadcast(line, [peer for peer in self.peers if peer.seat is not None])

    @property
    def _admits_watcher(self) -> bool:
        return not self.record.is_private and len(self.watchers.seen) < self._limits.watchers_per_room

    def _add_watcher(self, peer: Peer) -> None:
        self.watchers.seen[peer], self.due = self.log.length, 0

    def _claim(self, seat: int, peer: Peer, is_automatic: bool) -> None:
        own = self.record.seats[seat]
        # The hello of a socket that its page gave up on may arrive after that of the next.
        is_overtaken = any(other.seat == seat and other.greeted_at > peer.greeted_at for other in self.peers)
        if is_automatic and (own.device not in ("", peer.device) or is_overtaken):
            raise Refused("replaced", "another device or socket has taken this seat since")
        self._save_if_possible(
            self.record.with_seat(seat, device=peer.device, player=own.player or peer.player, left=False)
        )

    def _save_if_possible(self, record: StoredRoom) -> None:
        """A full disk must not keep a player from the board."""
        try:
            self.stored.save(record)
        except sqlite3.Error:
            self.stored.record = record

    def _join(self, peer: Peer, message: PlacedCommand, now: float) -> list[Delivery]:
        if self.record.password and not hmac.compare_digest(message.get("password") or "", self.record.password):
            raise Refused("wrong-password", "that is not the table's password")
        chat = self._store.chat(self.record.id)
        record = self.record.with_seat(1, token=peer.token, device=peer.device, player=peer.player)._replace(moved=now)
        entry = self._command(record, 1, message, now)
        peer.seat = 1
        self._note_presence(now)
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
        if not has_room_for(message["command"], self.log, self._limits.entries_per_room):
            raise Refused("log-full", f"a table's log holds {self._limits.entries_per_room} entries")
        return self._append(record.holding(self.log, seat, message), seat, message["command"], now)

    def _append(self, record: StoredRoom, seat: int, action: Action, now: float) -> str:
        entry = self.stored.append(record, seat, action, now, self._both_are_here)
        if self.log.is_over:
            self._note_presence(now)
        self._plan_notifications(now)
        self.due = 0 if self.watchers.seen else min(self.due, self.stored.deadline)
        return entry

    def _publish(self, entry: str, now: float) -> list[Delivery]:
        """An older client is never sent an entry that it cannot read."""
        dismissals = []
        if self.log.version > OLDEST_VERSION:
            everybody = [*self.peers, *self.watchers.seen]
            dismissals = self.dismiss([peer for peer in everybody if peer.version < self.log.version], too_old())
        return broadcast(self.stored.message([entry], now), self.peers) + dismissals

    def _online(self) -> list[bool]:
        seated = [peer.seat for peer in self.peers if not peer.peeks]
        return [0 in seated, 1 in seated]

    @property
    def _both_are_here(self) -> bool:
        """At a club's table both have sat down already, so one who never arrives loses on time."""
        looking = {peer.seat for peer in self.peers if not (peer.peeks or peer.hidden)}
        return looking >= {0, 1} or bool(club_of(self.record.id))

    def _note_presence(self, now: float) -> bool:
        """A link may be opened hours after it was sent, so a clock waits until both look at once. True as it starts."""
        if self.log.is_over:
            for seat in {peer.seat for peer in self.peers if peer.seat is not None and not peer.hidden}:
                self._save_if_possible(self.record.with_seat(seat, saw_end=self.record.seats[seat].saw_end or now))
        elif (clock := self.stored.clock) and not clock.is_running and self._both_are_here:
            self.stored.clock = clock.started(self.log, now)
            self.due = min(self.due, self.stored.deadline)
            return True
        return False

    def _plan_notifications(self, now: float) -> None:
        if self.record.seats[0].push or self.record.seats[1].push:
            self._notify_at = now + notifications.WAIT_SECONDS
            self.due = min(self.due, self._notify_at)

    def _amend(self, record: StoredRoom, now: float) -> list[Delivery]:
        self.stored.save(record)
        unwanted = self.dismiss([*self.watchers.seen] if self.record.is_private else [], _table_full())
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
            "left": [seat.left for seat in self.record.seats],
            "pair": self.record.pair,
            "watchers": len(self.watchers.seen),
        }

    def _seats_message(self, now: float) -> str:
        return encode({**self._seats(), **self.stored.time_left(now)})

    def _announce_seats(self, now: float) -> list[Delivery]:
        if self.watchers.seen:
            self.due = 0
        return broadcast(self._seats_message(now), self.peers)
