"""A club with no relay: its log is a list, and its members' clients talk straight to the lobby."""

import json
from hashlib import sha256
from types import SimpleNamespace
from typing import get_args

from game.formats.friend.entry import Refused, encode
from game.formats.friend.log import Log
from game.online.club.client import ClubClient
from game.online.club.decisions import result_of
from game.online.club.entries import Entry
from game.online.club.lobby import Lobby, Viewer
from game.online.club.log import Club
from game.online.club.memberships import Membership, new_address
from game.online.club.messages import Format, read_message
from game.online.club.snapshot import updates
from game.online.outbox import take_id

FORMATS = get_args(Format)


class Clubhouse:
    def __init__(self, address=None):
        self.entries, self.rooms, self.clients, self.now = [], {}, {}, 1_800_000_000.0
        self.lobby = Lobby(Club(), self.store)
        self.lobby.write({"type": "found", "address": address or new_address(), "title": "Tuesdays"}, self.now)

    @property
    def club(self):
        return self.lobby.club

    def store(self, club, entry, seats):
        if seats:
            self.add_table(entry.change["room"], seats)
        self.entries.append(encode(entry.to_json()))

    def add_table(self, room, seats):
        self.rooms[room] = seats

    def connect(self, client):
        token = sha256(json.loads(client.hello())["token"].encode()).hexdigest()
        viewer = Viewer(token, client.membership.address)
        self.lobby.enter(viewer)
        self.clients[client] = viewer
        self.settle()
        return client

    def visitor(self, address=None):
        return self.connect(ClubClient(Membership.new(address or self.club.address)))

    def join(self, *names):
        clients = [self.visitor() for _ in names]
        for client, name in zip(clients, names, strict=True):
            assert self.do(client, "join", name=name) is None
        return clients

    def disconnect(self, client):
        self.lobby.leave(self.clients.pop(client))
        client.hang_up()

    def restart(self):
        clients, self.clients, self.lobby = list(self.clients), {}, Lobby(Club(), self.store)
        for entry in self.entries:
            self.club.apply(Entry.from_json(json.loads(entry)))
        self.club.ladder.catch_up()
        for client in clients:
            self.connect(client)

    def do(self, client, kind, **fields):
        """Gives the code of the refusal, if there is one."""
        client.outcomes.clear()
        client.send({"type": kind, **fields})
        self.settle()
        return client.outcomes.pop().refusal if client.outcomes else client.trouble

    def see(self, client, at):
        client.look(at)
        self.settle()
        return client.parts

    def settle(self):
        is_busy = True
        while is_busy:
            is_busy, self.now = False, self.now + 0.31
            for client, viewer in self.clients.items():
                for text in client.outgoing():
                    message, is_busy = json.loads(text), True
                    answer = {"id": command_id} if (command_id := take_id(message)) else {}
                    try:
                        if not self.lobby.has_done(command_id):
                            self.lobby.receive(viewer, read_message(message), self.now, command_id)
                        viewer.news += [{"type": "done", **answer}] if answer else []
                    except Refused as refusal:
                        viewer.news.append(refusal.message() | answer)
                    self.lobby.urgent.add(viewer)
            self.club.ladder.catch_up()
            self.lobby.tick(self.now)
            clients = {viewer: client for client, viewer in self.clients.items()}
            for viewer, texts in updates(self.lobby, self.now):
                is_busy = True
                for text in texts:
                    clients[viewer].receive(text)

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.lobby.tick(self.now)
        self.settle()

    def play(self, winner, loser, terms, **how):
        winner.offer(terms, loser.me["id"])
        self.settle()
        loser.accept(loser.me["challenges"][0]["id"])
        self.settle()
        self.win(winner, **how)

    def win(self, winner, rolls=40, cut_short=""):
        """Ends the member's match, as the relay does when its table's log says so."""
        table = self.club.tables[winner.me["tables"][0]["room"]]
        seat = table.players.index(winner.me["id"])
        score = (0, table.terms.length) if seat else (table.terms.length, 0)
        log = Log(
            rolls=rolls, state=SimpleNamespace(winner=seat, score=(0, 0) if cut_short else score, cut_short=cut_short)
        )
        self.lobby.write(result_of(self.club, table.room, log, self.now), self.now)
        self.settle()

    def tournament(self, organiser, players, format="knockout", boards=False, **more):
        """Starts one among members, and guests given by name."""
        rules = {"format": format, "terms": {"length": 1}, "wait": 5, "boards": boards, **more}
        assert self.do(organiser, "tournament", title="Cup", **rules) is None
        number = max(self.club.tournaments)
        for player in players:
            if isinstance(player, str):
                assert self.do(organiser, "add", tournament=number, name=player) is None
            else:
                assert self.do(player, "enter", tournament=number, member=player.me["id"], on=True) is None
        assert self.do(organiser, "start", tournament=number) is None
        return self.club.tournaments[number]

    def sit(self, *clients):
        for client in clients:
            client.get_ready(client.me["calls"][0]["fixture"])
        self.settle()
