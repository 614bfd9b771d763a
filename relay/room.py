"""One table: who sits at it, and what each message does to it. It returns what to send, and sends nothing."""

import hmac
import sqlite3
from collections.abc import Iterator
from math import inf

from game.formats.friend.entry import OLDEST_VERSION, Action, Refused, encode, read_entry
from game.online.protocol import LOUNGE, Hello, Line, Message, PlacedCommand, Seating, Welcome, club_of
from game.online.table_record import NOTIFY_SECONDS, StoredRoom
from game.online.talk import phrases
from game.rules.json_fields import Json
from relay.limits import Limits
from relay.peer import Delivery, Peer, broadcast, dismissal
from relay.store import Store
from relay.stored_log import Report, StoredLog

PAGE = 50  # Entries in one message of history.


def _table_full() -> Refused:
    return Refused("table-full", "both seats are taken")


def too_old() -> Refused:
    return Refused("version", "a slow table needs version 3 of the protocol: update the client")


class Room(StoredLog):
    def __init__(self, record: StoredRoom, store: Store, limits: Limits, report: Report) -> None:
        super().__init__(record, store, report)
        self._limits = limits
        self.peers: list[Peer] = []  # All but the watchers.
        self.watchers: dict[Peer, int] = {}  # With how many entries each has been sent.
        self._seats_told: Seating | None = None  # To them.
        self._notify_at = inf
        self.due = 0.0  # When the hub should next tend this room.

    def __contains__(self, peer: Peer) -> bool:
        return peer in self.peers or peer in self.watchers

    @property
    def is_idle(self) -> bool:
        """Whether its record and log are all there is to it, so that it may leave the memory."""
        is_timed = self.deadline < inf and not self.log.is_slow
        return not (self.peers or self.watchers or is_timed or self._notify_at < inf)

    def begin(self, entry: Json, now: float) -> None:
        """Opens the table or, at a club's, starts the match while its players are on their way."""
        stamp, action = read_entry(entry)
        self._append(self.record, stamp["seat"], action, now)
        self.excuse(now)

    def enter(self, peer: Peer, hello: Hello, now: float) -> list[Delivery]:
        """Gives a peer the seat that its token owns. Anybody else may look while a seat is free, and then watch."""
        tokens = [seat.token for seat in self.record.seats]
        seat = tokens.index(peer.token) if peer.token in tokens else None
        peer.version, peer.device, peer.player = hello["version"], hello.get("device", ""), hello.get("player", "")
        peer.peeks, peer.hidden = hello.get("peek", False), hello.get("hidden", False)
        peer.greeted_at = hello.get("at", 0)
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
        if peer in self.watchers:
            del self.watchers[peer]
            self.due = 0
            return []
        self.peers.remove(peer)
        self._plan_notifications(now)
        return [] if peer.seat is None or peer.peeks else self._announce_seats(now)

    def dismiss(self, peers: list[Peer], why: Refused) -> list[Delivery]:
        self.peers = [peer for peer in self.peers if peer not in peers]
        for peer in peers:
            self.watchers.pop(peer, None)
        return [dismissal(peer, why) for peer in peers]

    def receive(self, peer: Peer, message: Message, now: float) -> list[Delivery]:
        """Any password in the message has been hashed already."""
        if message["type"] == "ping":
            return [Delivery(peer, [encode({"type": "pong", **self.time_left(now)})])]
        if message["type"] == "hidden":
            peer.hidden = message["hidden"]
            self._plan_notifications(now)
            return self._announce_seats(now) if self._note_presence(now) else []
        if message["type"] == "leave" and peer.seat is not None and self.log.is_over:
            return self._amend(self.record.with_seat(peer.seat, left=True, saw_end=now), now)
        if message["type"] == "push" and peer.seat is not None:
            self.save(self.record.with_seat(peer.seat, push=message.get("to")))
            self._plan_notifications(now)
            return []
        if peer.peeks or peer in self.watchers:
            raise Refused("not-allowed", "this socket only looks on")
        if peer.seat is not None:
            return self._from_seat(peer.seat, message, peer.command_id, now)
        if message["type"] != "command" or message["command"]["type"] != "join":
            raise Refused("not-allowed", "a visitor can only join")
        return self._join(peer, message, now)

    def rename(self, seat: int, name: str, now: float) -> list[Delivery]:
        return self._amend(self.record.with_seat(seat, name=name), now)

    def end_on_time(self, now: float) -> list[Delivery]:
        if not self.clock or now < self.deadline:
            return []
        late = self.clock.deadline[1]
        return self._publish(self._append(self.record._replace(moved=now), late, {"type": "timeout"}, now), now)

    def excuse(self, now: float, seconds_down: float = inf) -> None:
        """The relay has been down, or unable to take a move."""
        if self.clock:
            self.clock = self.clock.excused(now, seconds_down)
            self.due = min(self.due, self.deadline)

    def seats_to_notify(self, now: float) -> list[int]:
        """Marks them as notified. At a live table, a player who is looking is notified on looking away."""
        if now < min(self._notify_at, self.record.due or inf):
            return []
        record, wanted = self.record, []
        for seat in (0, 1):
            if occasion := record.occasion(self.log, seat, now):
                if occasion == "hurry" or not any(peer.seat == seat and not peer.hidden for peer in self.peers):
                    wanted.append(seat)
                if seat in wanted or self.log.is_slow:
                    record = record.with_seat(seat, notified=occasion)
        self.save(record)
        self._notify_at = inf
        return wanted

    def tend(self, now: float) -> list[Delivery]:
        """Watchers are served here: after the players, and a few times a second at most."""
        self.due = min(self._notify_at, self.deadline)
        deliveries, seats = [], self._seats() if self.watchers else None
        if seats != self._seats_told:
            deliveries += broadcast(self._seats_message(now), [*self.peers, *self.watchers])
        for count in set(self.watchers.values()) - {self.log.length}:
            behind = [watcher for watcher, seen in self.watchers.items() if seen == count]
            deliveries += broadcast(self.log_message(self.entries(count), now), behind)
        self.watchers, self._seats_told = dict.fromkeys(self.watchers, self.log.length), seats
        return deliveries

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
                self.save(self.record.holding(self.log, seat, message))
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
        return not self.record.is_private and len(self.watchers) < self._limits.watchers_per_room

    def _add_watcher(self, peer: Peer) -> None:
        self.watchers[peer], self.due = self.log.length, 0

    def _claim(self, seat: int, peer: Peer, is_automatic: bool) -> None:
        own = self.record.seats[seat]
        # The hello of a socket that its page gave up on may arrive after that of the next.
        is_overtaken = any(other.seat == seat and other.greeted_at > peer.greeted_at for other in self.peers)
        if is_automatic and (own.device not in ("", peer.device) or is_overtaken):
            raise Refused("replaced", "another device or socket has taken this seat since")
        player = own.player or peer.player
        self._save_if_possible(self.record.with_seat(seat, device=peer.device, player=player, left=False))

    def _save_if_possible(self, record: StoredRoom) -> None:
        """A full disk must not keep a player from the board."""
        try:
            self.save(record)
        except sqlite3.Error:
            self.record = record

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
        self._check_place(seat, message["command"], message["after"])
        if not self.log.has_room_for(message["command"], self._limits.entries_per_room):
            raise Refused("log-full", f"a table's log holds {self._limits.entries_per_room} entries")
        return self._append(record.holding(self.log, seat, message), seat, message["command"], now)

    def _append(self, record: StoredRoom, seat: int, action: Action, now: float) -> str:
        entry = self._store_entry(record, seat, action, now, self._both_are_here)
        if self.log.is_over:
            self._note_presence(now)
        self._plan_notifications(now)
        self.due = 0 if self.watchers else min(self.due, self.deadline)
        return entry

    def _publish(self, entry: str, now: float) -> list[Delivery]:
        """An older client is never sent an entry that it cannot read."""
        dismissals = []
        if self.log.version > OLDEST_VERSION:
            everybody = [*self.peers, *self.watchers]
            dismissals = self.dismiss([peer for peer in everybody if peer.version < self.log.version], too_old())
        return broadcast(self.log_message([entry], now), self.peers) + dismissals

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
        elif (clock := self.clock) and not clock.is_running and self._both_are_here:
            self.clock = clock.started(self.log, now)
            self.due = min(self.due, self.deadline)
            return True
        return False

    def _plan_notifications(self, now: float) -> None:
        if self.record.seats[0].push or self.record.seats[1].push:
            self._notify_at = now + NOTIFY_SECONDS
            self.due = min(self.due, self._notify_at)

    def _amend(self, record: StoredRoom, now: float) -> list[Delivery]:
        self.save(record)
        unwanted = self.dismiss([*self.watchers] if self.record.is_private else [], _table_full())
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
        length, greeting = self.log.length, self._greeting(peer, chat)
        pages = range(min(have, length), length, PAGE)
        last = self.log_message(self.entries(pages[-1] if pages else length), now)

        def texts() -> Iterator[str]:
            yield greeting
            yield from (self.log_message(self.entries(after, PAGE)) for after in pages[:-1])
            yield last

        return Delivery(peer, texts())

    def _seats(self) -> Seating:
        seated = [peer.seat for peer in self.peers if not peer.peeks]
        return {
            "type": "seats",
            "names": [seat.name for seat in self.record.seats],
            "online": [0 in seated, 1 in seated],
            "locked": bool(self.record.password),
            "private": [seat.private for seat in self.record.seats],
            "free_chat": [seat.free_chat for seat in self.record.seats],
            "left": [seat.left for seat in self.record.seats],
            "pair": self.record.pair,
            "watchers": len(self.watchers),
        }

    def _seats_message(self, now: float) -> str:
        return encode({**self._seats(), **self.time_left(now)})

    def _announce_seats(self, now: float) -> list[Delivery]:
        if self.watchers:
            self.due = 0
        return broadcast(self._seats_message(now), self.peers)
