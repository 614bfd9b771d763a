"""All the clubs: founds, finds and forgets them, holds their members to the limits, and joins them to their tables.

What a club decides is in `game.online.club`.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from game.formats.friend.entry import encode
from game.formats.friend.log import Log
from game.online.club.entries import Entry
from game.online.club.exports import results_csv
from game.online.club.lobby import Lobby, TakenSeat, Viewer
from game.online.club.log import BY_MEMBERS, BY_ORGANISERS, Club, founding
from game.online.club.messages import Hello, Message, read_message
from game.online.club.parts import Export, Pong, Welcome
from game.online.club.protocol import ADDRESS, LOUNGE_ADDRESS, refusal, require
from game.online.club.snapshot import updates
from game.online.protocol import LOUNGE, club_of, parse
from game.rules.json_fields import Json
from relay import logger
from relay.club_store import ClubStore
from relay.hub import Hub
from relay.limits import Throttle
from relay.peer import Delivery, Peer, dismissal
from relay.service import Service, stretch
from relay.store import StoredSeat

ENTRIES_A_STEP = 100
EMPTY_SECONDS = 60 * 60  # A club that nobody has been in for so long leaves the memory, and its chat with it.


class Clubs(Service[Lobby]):
    def __init__(self, hub: Hub) -> None:
        self._hub, self._limits, self._store = hub, hub.limits, ClubStore(hub.store.db)
        self.lobbies: dict[str, Lobby] = {}  # By home.
        super().__init__("club", self.lobbies)
        self._viewers: dict[Peer, Viewer] = {}
        self._peers: dict[Viewer, Peer] = {}
        self._visited: dict[str, float] = {}
        self._throttles = dict.fromkeys(BY_ORGANISERS, Throttle(hub.limits.club_organising))
        self._throttles |= dict.fromkeys([*BY_MEMBERS, "password", "export"], Throttle(hub.limits.club_changes))
        self._throttles |= {"chat": Throttle(hub.limits.club_chat), "join": Throttle(hub.limits.club_joins)}
        hub.report = self._report

    def read(self, peer: Peer, text: str) -> Message:
        message = parse(text, read_message)
        if throttle := self._throttles.get(message["type"]):
            who = peer.address if message["type"] == "join" else peer.token
            require(throttle.allows(who, self._hub.clock()), "slow-down")
        return message

    def password_work(self, peer: Peer, message: Json) -> Callable[[], str] | None:
        viewer, home = self._viewers.get(peer), club_of(peer.room)
        if not viewer or not message["password"]:
            return None
        is_wanted = viewer.member.organiser if viewer.member else message["type"] == "join"
        return partial(stretch, message["password"], home.encode()) if is_wanted else None

    def leave(self, peer: Peer) -> None:
        if viewer := self._viewers.pop(peer, None):
            del self._peers[viewer]
            self.lobbies[club_of(peer.room)].leave(viewer)

    def tick(self) -> Iterator[list[Delivery]]:
        for home, lobby in list(self.lobbies.items()):
            if self.lobbies.get(home) is not lobby:
                continue
            try:
                lobby.tick(self._hub.clock())
            except sqlite3.Error as error:
                self.failed(home, error)
            for viewer, texts in updates(lobby, self._hub.clock()):
                peer, is_removed = self._peers[viewer], viewer.member and viewer.member.removed
                yield [dismissal(peer, refusal("removed")) if is_removed else Delivery(peer, texts)]

    def sweep(self) -> Iterator[list[Delivery]]:
        """Closes the tables that the hub has forgotten, and lets go of empty clubs and then of idle ones."""
        now = self._hub.clock()
        for throttle in set(self._throttles.values()):
            throttle.tidy(now)
        for home, lobby in list(self.lobbies.items()):
            for room in [room for room in lobby.club.tables if self._hub.store.moved(room) is None]:
                lobby.write(lobby.result(room, None), now)
            if lobby.here:
                self._store.mark_used(home, now)
            if lobby.viewers or lobby.calls:
                self._visited[home] = now
            elif self._visited[home] < now - EMPTY_SECONDS:
                del self.lobbies[home], self._visited[home]
        for home in self._store.homes(used_by=now - self._limits.club_keep_seconds):
            yield self._forget(home)

    def add_entry(self, club: Club, entry: Entry) -> None:
        self._store.add(club_of(club.address), club.length + 1, entry)

    def add_table(self, club: Club, entry: Entry, taken: list[TakenSeat], origin: str) -> None:
        """A hall full of players shares an address, so its clubs' tables are counted apart from its other rooms."""
        assert entry.change["type"] == "table"
        seats = tuple(StoredSeat(seat.token, seat.member.name) for seat in taken)
        counted_as, most = f"{origin} in clubs", self._limits.club_tables_per_address
        room = self._hub.open(entry.change["room"], counted_as, most, seats, taken[0].entry)
        try:
            with self._store.adding(club_of(club.address), club.length + 1, entry):
                room.begin(taken[1].entry, room.record.moved)
        except sqlite3.Error:
            self._hub.forget(entry.change["room"])
            raise

    @contextmanager
    def _report(self, room: str, log: Log) -> Iterator[None]:
        """Round the write of a match's last entry: its result is stored with that entry or not at all."""
        lobby = self.find(club_of(room))
        if not lobby or room not in lobby.club.tables:
            yield
            return
        entry = Entry(lobby.result(room, log), int(self._hub.clock()))
        with self._store.adding(club_of(room), lobby.club.length + 1, entry):
            yield
        lobby.apply(entry)

    def _name(self, peer: Peer) -> str:
        return club_of(peer.room)

    def _has_entered(self, peer: Peer) -> bool:
        return peer in self._viewers

    def _replay(self, home: str) -> Iterator[None]:
        club = Club()
        while home not in self.lobbies and (entries := self._store.entries(home, club.length, ENTRIES_A_STEP)):
            for entry in entries:
                club.apply(entry)
            yield
        if home not in self.lobbies and self._store.entries(home, 0, 1):
            self.lobbies[home], self._visited[home] = Lobby(club, self), self._hub.clock()

    def _answer(self, peer: Peer, message: Message) -> list[Delivery]:
        """What a message brings about goes out with the next tick."""
        require(peer in self._viewers, "no-club")
        kind, home = message["type"], club_of(peer.room)
        lobby, viewer = self.lobbies[home], self._viewers[peer]
        if kind == "ping":
            return [Delivery(peer, [encode(dict(Pong(type="pong")))])]
        if kind in ("export", "delete"):
            require(viewer.member and viewer.member.organiser)
            if kind == "delete":
                return self._forget(home)
            return [Delivery(peer, [encode(dict(Export(type="results", csv=results_csv(lobby.club))))])]
        lobby.receive(viewer, message, self._hub.clock())
        return []

    def _greet(self, peer: Peer, hello: Hello) -> list[Delivery]:
        assert peer.token
        home = club_of(peer.room)
        require(ADDRESS.fullmatch(peer.room) and (self._limits.lounge or home != LOUNGE), "no-club")
        lobby = self.lobbies.get(home) or self._found(peer, peer.token, hello)
        viewer = Viewer(peer.token, peer.room, peer.address)
        lobby.enter(viewer)
        self._viewers[peer], self._peers[viewer] = viewer, peer
        if viewer.member:
            with suppress(sqlite3.Error):  # A full disk must not keep a member out.
                self._store.mark_used(home, self._hub.clock())
        return [Delivery(peer, [encode(dict(Welcome(type="welcome", site=peer.site)))])]

    def _found(self, peer: Peer, token: str, hello: Hello) -> Lobby:
        is_lounge, limits = peer.room == LOUNGE_ADDRESS, self._limits
        if not is_lounge:
            require("title" in hello, "no-club")
            has_room = self._store.count(peer.address) < limits.clubs_per_address and self._store.count() < limits.clubs
            require(has_room, "too-many-clubs")
        entries = founding(peer.room, token, hello, self._hub.clock())
        self._store.found(club_of(peer.room), "" if is_lounge else peer.address, entries)
        logger.info("club %.6s: founded by %s", peer.room, peer.address)
        lobby = self.find(club_of(peer.room))
        assert lobby
        return lobby

    def _forget(self, home: str) -> list[Delivery]:
        deliveries = [each for room in self._store.rooms(home) for each in self._hub.forget(room)]
        self._store.delete(home)
        self.damaged.discard(home)
        if lobby := self.lobbies.get(home):
            for peer in [self._peers[viewer] for viewer in lobby.viewers]:
                self.leave(peer)
                deliveries.append(dismissal(peer, refusal("no-club")))
            del self.lobbies[home], self._visited[home]
        logger.info("club %.6s: forgotten", home)
        return deliveries
