"""All the clubs: founds, finds and forgets them, holds their members to the limits, and joins them to their tables.

What a club decides is in `game.online.club`.
"""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import orjson

from game.formats.friend.entry import encode
from game.formats.friend.log import Log
from game.online.club import exports, parts
from game.online.club.calls import TakenSeat
from game.online.club.decisions import BY_MEMBERS, BY_ORGANISERS, founding, result_of
from game.online.club.entries import Entry
from game.online.club.lobby import Lobby, Viewer
from game.online.club.log import Club
from game.online.club.messages import Hello, Join, Message, SetPassword, read_message
from game.online.club.protocol import ADDRESS, LOUNGE_ADDRESS, ClubRefusal, require
from game.online.club.snapshot import Snapshot, updates
from game.online.club.tournament import NOBODY
from game.online.protocol import LOUNGE, club_of
from game.online.table_record import StoredSeat
from relay import logger
from relay.club_store import ClubStore
from relay.hub import Hub
from relay.limits import Throttle
from relay.peer import Delivery, Peer, dismissal
from relay.service import Service, stretch

ENTRIES_A_STEP = 100
EMPTY_SECONDS = 60 * 60  # A club that nobody has been in for so long leaves the memory, and its chat with it.


class Clubs(Service[Lobby]):
    def __init__(self, hub: Hub) -> None:
        self.hub, self._limits, self.store = hub, hub.limits, ClubStore(hub.store.db)
        self.lobbies: dict[str, Lobby] = {}  # By home.
        super().__init__("club", self.lobbies, read_message)
        self._viewers: dict[Peer, Viewer] = {}
        self._peers: dict[Viewer, Peer] = {}
        self._jobs: deque[Iterator[list[Delivery]]] = deque()  # Long ones, which go in steps.
        self._throttles: dict[str, Throttle] = {
            "organising": Throttle(hub.limits.club_organising),
            "changes": Throttle(hub.limits.club_changes),
            "challenges": Throttle(hub.limits.club_challenges),
            "chat": Throttle(hub.limits.club_chat),
            "join": Throttle(hub.limits.club_joins),
        }
        hub.report, hub.may_chat = self._report, self._may_chat

    def read(self, peer: Peer, text: str) -> Message:
        message: Message = super().read(peer, text)
        if (throttle := self._throttles.get(self._limit_on(peer, message))) and not self._is_repeat(peer):
            who = peer.address if message["type"] == "join" else peer.token
            require(throttle.allows(who, self.hub.clock()), "slow-down")
        return message

    def password_work(self, peer: Peer, message: Join | SetPassword) -> Callable[[], str] | None:
        viewer, home = self._viewers.get(peer), club_of(peer.room)
        if not viewer or not message["password"] or self._is_repeat(peer):
            return None
        is_wanted = viewer.member.organiser if viewer.member else message["type"] == "join"
        return partial(stretch, message["password"], home.encode()) if is_wanted else None

    def leave(self, peer: Peer) -> None:
        if viewer := self._viewers.pop(peer, None):
            del self._peers[viewer]
            self.lobbies[club_of(peer.room)].leave(viewer)

    def tick(self) -> Iterator[list[Delivery]]:
        for home, lobby in list(self.lobbies.items()):
            if self.lobbies.get(home) is not lobby or lobby.club.ladder.is_behind:
                continue
            try:
                lobby.tick(self.hub.clock())
            except sqlite3.Error as error:
                self.failed(home, error)
            self._notify(lobby)
            for viewer, texts in updates(lobby, self.hub.clock()):
                yield [self._delivery(viewer, texts)]

    def work(self) -> Iterator[list[Delivery]]:
        """What takes too long to do at once: rating afresh after a correction, exporting and deleting."""
        for lobby in list(self.lobbies.values()):
            yield from ([] for _ in lobby.club.ladder.catching_up())
        while self._jobs:
            yield from self._jobs.popleft()

    def sweep(self) -> Iterator[list[Delivery]]:
        """Closes the tables that the hub has forgotten, and lets go of empty clubs and then of idle ones."""
        now = self.hub.clock()
        for throttle in self._throttles.values():
            throttle.tidy(now)
        for home, lobby in list(self.lobbies.items()):
            for room in [room for room in lobby.club.tables if self.hub.store.moved(room) is None]:
                lobby.write(result_of(lobby.club, room, None, now), now)
            if any(viewer.member for viewer in lobby.viewers):
                self.store.mark_used(home, now)
            if lobby.viewers or lobby.calls or any(room in self.hub.rooms for room in lobby.club.tables):
                lobby.last_used = now
            elif lobby.last_used < now - EMPTY_SECONDS:
                del self.lobbies[home]
        for home in self.store.homes(used_by=now - self._limits.club_keep_seconds):
            yield from self._deleting(home, self._end(home))

    def _store_entry(self, club: Club, entry: Entry, taken: Sequence[TakenSeat]) -> None:
        if entry.change["type"] != "table":
            with self.store.adding(club, entry):
                return
        # A hall full of players shares an address, so its clubs' tables are counted apart from its other rooms.
        counted_as, most = f"{taken[1].origin} in clubs", self._limits.club_tables_per_address
        seats = tuple(StoredSeat(seat.token, seat.member.name) for seat in taken)
        room = self.hub.open(entry.change["room"], counted_as, most, seats, taken[0].entry)
        try:
            with self.store.adding(club, entry):
                room.begin(taken[1].entry, room.record.moved)
        except sqlite3.Error:
            self.hub.forget(entry.change["room"])
            raise

    @contextmanager
    def _report(self, room: str, log: Log) -> Iterator[None]:
        """Round the write of a match's last entry: its result is stored with that entry or not at all."""
        lobby = self.find(club_of(room))
        if not lobby or room not in lobby.club.tables:
            yield
            return
        entry = Entry(result_of(lobby.club, room, log, now := self.hub.clock()), int(now))
        with self.store.adding(lobby.club, entry):
            yield
        lobby.apply(entry)

    def _may_chat(self, room: str, seat: int) -> bool:
        lobby = self.find(club_of(room)) if club_of(room) else None
        return not lobby or lobby.club.may_chat_at(room, seat, self.hub.rooms[room].record.seats[seat].name)

    def _limit_on(self, peer: Peer, message: Message) -> str:
        kind, viewer = message["type"], self._viewers.get(peer)
        if kind in ("password", "export"):
            return "changes"
        if kind in BY_MEMBERS or kind in BY_ORGANISERS:
            return "organising" if viewer and viewer.member and viewer.member.organiser else "changes"
        return "challenges" if message["type"] == "offer" and message.get("member", NOBODY) > NOBODY else kind

    def _is_repeat(self, peer: Peer) -> bool:
        return peer in self._viewers and self.lobbies[club_of(peer.room)].has_done(peer.command_id)

    def _delivery(self, viewer: Viewer, texts: list[str]) -> Delivery:
        peer, is_removed = self._peers[viewer], viewer.member and viewer.member.removed
        return dismissal(peer, ClubRefusal("removed")) if is_removed else Delivery(peer, texts)

    def _notify(self, lobby: Lobby) -> None:
        club, pushes, lobby.calls.pushes = lobby.club, lobby.calls.pushes, []
        about = {"room": club_of(club.address), "address": f"club={club.address}", "name": club.title}
        for device, until in pushes:
            if self.hub.pusher:
                self.hub.pusher.send(device, about | {"body": device["waiting"]}, keep_seconds=until - self.hub.clock())

    def _name(self, peer: Peer) -> str:
        return club_of(peer.room)

    def _has_entered(self, peer: Peer) -> bool:
        return peer in self._viewers

    def _replay(self, home: str) -> Iterator[None]:
        club = Club()
        while self.store.has_log(home) and (entries := self.store.entries(home, club.length, ENTRIES_A_STEP)):
            yield from club.replay(entries)
            yield
        yield from club.ladder.catching_up()
        # Between two steps, another caller may have loaded the club, or it may have been deleted.
        if home not in self.lobbies and self.store.has_log(home):
            self.lobbies[home] = Lobby(club, self._store_entry, self.hub.clock())

    def _answer(self, peer: Peer, message: Message) -> list[Delivery]:
        """What a message brings about goes out with the next tick, or with its confirmation if it asks for one."""
        require(peer in self._viewers, "no-club")
        home, viewer, now = club_of(peer.room), self._viewers[peer], self.hub.clock()
        if self._is_repeat(peer):
            return []
        if message["type"] == "ping":
            return [Delivery(peer, [encode(parts.Pong(type="pong"))])]
        if message["type"] == "push":
            require(self.hub.pusher and self.hub.pusher.accepts(message["to"]["endpoint"]), "no-push")
        lobby = self.lobbies[home]
        lobby.receive(viewer, message, now, peer.command_id)
        if message["type"] == "delete":
            self._jobs.append(self._deleting(home, self._end(home)))
            return []
        if message["type"] == "export":
            self._jobs.append(_exporting(peer, lobby.club, message.get("tournament", 0)))
        next(lobby.club.ladder.catching_up(), None)  # Most corrections take one step.
        if not peer.command_id or lobby.club.ladder.is_behind:
            return []
        return [self._delivery(viewer, Snapshot(lobby, now).update(viewer))]

    def _greet(self, peer: Peer, hello: Hello) -> list[Delivery]:
        assert peer.token
        home = club_of(peer.room)
        require(ADDRESS.fullmatch(peer.room) and (self._limits.lounge or home != LOUNGE), "no-club")
        if home not in self.lobbies:
            self._found(peer, peer.token, hello)
        viewer = Viewer(peer.token, peer.room, peer.address, hello.get("away", False), hello["version"])
        self.lobbies[home].enter(viewer)
        self._viewers[peer], self._peers[viewer] = viewer, peer
        if viewer.member:
            with suppress(sqlite3.Error):  # A full disk must not keep a member out.
                self.store.mark_used(home, self.hub.clock())
        push_key = self.hub.pusher.key if self.hub.pusher else None
        return [Delivery(peer, [encode(parts.Welcome(type="welcome", site=peer.site, push=push_key))])]

    def _found(self, peer: Peer, token: str, hello: Hello) -> None:
        entries, limits = founding(peer.room, token, hello, self.hub.clock()), self._limits
        has_room = self.store.count(peer.address) < limits.clubs_per_address and self.store.count() < limits.clubs
        require(has_room or peer.room == LOUNGE_ADDRESS, "too-many-clubs")
        self.store.found(club_of(peer.room), "" if peer.room == LOUNGE_ADDRESS else peer.address, entries)
        logger.info("club %.6s: founded by %s", peer.room, peer.address)
        self.find(club_of(peer.room))

    def _end(self, home: str) -> list[Delivery]:
        self.store.end(home)
        self.damaged.discard(home)
        peers = [self._peers[viewer] for viewer in self.lobbies[home].viewers] if home in self.lobbies else []
        for peer in peers:
            self.leave(peer)
        self.lobbies.pop(home, None)
        logger.info("club %.6s: forgotten", home)
        return [dismissal(peer, ClubRefusal("no-club")) for peer in peers]

    def _deleting(self, home: str, dismissals: list[Delivery]) -> Iterator[list[Delivery]]:
        yield from ([each] for each in dismissals)
        yield from map(self.hub.forget, self.store.rooms(home))
        yield from ([] for _ in self.store.deleting(home))


def _exporting(peer: Peer, club: Club, tournament: int) -> Iterator[list[Delivery]]:
    pieces = []
    for piece in exports.csv_pieces(club, club.tournaments.get(tournament)):
        pieces.append(piece)
        yield []
    file = parts.Export(type="results", csv="".join(pieces), tournament=tournament)
    yield [Delivery(peer, [orjson.dumps(file).decode()])]
