"""The real hub, store and clients, joined by queues in place of sockets, so that a test decides what arrives when."""

import json
import random
from collections import deque

from game.formats.friend.entry import Refused, encode
from game.online.client import Client
from game.online.credentials import Credentials
from game.rules import Terms
from game.table import Phase
from relay.hub import Hub
from relay.limits import Limits, Rate
from relay.peer import Peer
from relay.store import Store
from relay.uptime import STALL_SECONDS

ONE_GAME = Terms(1)
UNHURRIED = Limits(rooms_per_address=1000, sockets_per_address=1000, connections=Rate(10**6, 1))


class Wired:
    """A relay with a clock that moves only when told to."""

    def __init__(self, path, limits=UNHURRIED):
        self.path, self.limits, self.now = path, limits, 1_000_000.0
        self.sockets, self.rng, self.pusher = {}, random.Random(1), None
        self.start()

    def start(self):
        self.store = Store(self.path)
        self.hub = Hub(self.store, self.limits, lambda: self.now, self.pusher)

    def kill(self):
        """Loses all that is in memory, and all that was on its way."""
        for socket in self.sockets.values():
            socket.open = False
            socket.inbox.clear()
        self.sockets.clear()
        self.store.close()
        self.start()

    def deliver(self, deliveries):
        for to, texts, last in deliveries:
            if socket := self.sockets.get(to):
                socket.inbox.extend(texts)
                if last:
                    socket.close()

    def wait(self, hours):
        self.now += hours * 3600
        for deliveries in self.hub.sweep():
            self.deliver(deliveries)

    def run(self, seconds):
        """Lets time pass with the relay awake."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + STALL_SECONDS / 2)
            for deliveries in self.hub.tick():
                self.deliver(deliveries)

    def stay_up(self, hours):
        """As `run`, in one leap, and with a sweep at its end."""
        self.now += hours * 3600
        self.hub.uptime.last_awake = self.now
        for deliveries in (*self.hub.tick(), *self.hub.sweep()):
            self.deliver(deliveries)

    def table(self, terms=ONE_GAME):
        """Two players, with the opening thrown."""
        host = self.host(terms)
        guest = self.visitor(host)
        guest.client.join()
        settle(guest, host)
        return host, guest

    def host(self, terms=ONE_GAME, address="10.0.0.1"):
        rng = self.rng
        return Player(self, Credentials(rng.randbytes(12).hex(), rng.randbytes(16).hex()), terms, address).connect()

    def visitor(self, host):
        return Player(self, Credentials(host.client.credentials.room, self.rng.randbytes(16).hex())).connect()


class Socket:
    def __init__(self, relay, room, address="10.0.0.1"):
        self.relay, self.peer, self.inbox, self.open = (relay, Peer(room, address), deque(), True)
        relay.sockets[self.peer] = self
        try:
            relay.hub.connect(self.peer)
        except Refused as refusal:
            relay.deliver([relay.hub.refuse(self.peer, refusal)])

    def send(self, text):
        if not self.open:
            return
        hub = self.relay.hub
        try:
            message = hub.read(self.peer, text)
            if "password" in message:
                work = hub.password_work(self.peer, message)
                message["password"] = work and work()
            self.relay.deliver(hub.receive(self.peer, message))
        except Refused as refusal:
            self.relay.deliver([hub.refuse(self.peer, refusal)])

    def ask(self, message):
        """Sends one message, and takes the last answer."""
        self.inbox.clear()
        self.send(message if isinstance(message, str) else encode(message))
        return json.loads(self.inbox[-1]) if self.inbox else None

    def close(self):
        if self.open:
            self.open = False
            del self.relay.sockets[self.peer]
            self.relay.deliver(self.relay.hub.disconnect(self.peer))


class Player:
    def __init__(self, relay, credentials, terms=None, address="10.0.0.2"):
        self.relay, self.terms, self.address, self.stored = (relay, terms, address, credentials)
        self.client = Client(credentials, self.keep, terms)
        self.socket = None
        self.sent = []

    def keep(self, credentials):
        self.stored = credentials

    def connect(self, wait=True):
        self.hang_up()
        self.socket = Socket(self.relay, self.client.credentials.room, self.address)
        self.socket.send(self.client.hello())
        if wait:
            self.read()
        return self

    def hang_up(self):
        if self.socket:
            self.socket.close()
            self.socket.inbox.clear()
        self.client.hang_up()

    def reload(self):
        """Keeps only what a browser stores."""
        self.hang_up()
        self.client = Client(self.stored, self.keep, None if self.stored.length else self.terms)
        return self

    def read(self):
        read = bool(self.socket.inbox)
        while self.socket.inbox:
            self.client.receive(self.socket.inbox.popleft())
        return read

    def write(self):
        texts = self.client.outgoing()
        for text in texts:
            self.sent.append(json.loads(text))
            self.socket.send(text)
        return bool(texts)

    def decide(self, kind, **fields):
        assert self.client.decide({"type": kind} | fields)

    @property
    def state(self):
        return self.client.log.state


def settle(*players):
    """Passes messages until there are none."""
    while sum(player.read() + player.write() for player in players):
        pass


def random_play(state, rng):
    turn = state.begin_turn()
    while steps := turn.next_steps():
        # Mostly the rearmost checker, which keeps games short.
        turn = turn.then(rng.choice(steps) if rng.random() < 0.3 else max(steps))
    return {"type": "play", "steps": [list(step[:3]) for step in turn.steps]}


def next_decision(client, rng, doubles=0.0):
    """What a careless player would do now, if anything."""
    log, seat = client.log, client.seat
    state = log.state
    if seat is None or not client.caught_up or client.credentials.pending or not log.playing or log.cup.shown[seat]:
        return None
    if state.phase == Phase.GAME_OVER:
        return {"type": "reveal"}
    if state.actor != seat:
        return None
    if state.phase == Phase.MOVE:
        return random_play(state, rng)
    if state.phase == Phase.DOUBLED:
        return {"type": "take" if rng.random() < 0.8 else "pass"}
    return {"type": "double" if state.may_double and rng.random() < doubles else "reveal"}


def play_until(players, done, doubles=0.0):
    rng = random.Random(2)
    while not done():
        decisions = [(player, next_decision(player.client, rng, doubles)) for player in players]
        player, decision = next((player, decision) for player, decision in decisions if decision)
        assert player.client.decide(decision)
        settle(*players)


def until_due(players, phase):
    """Plays on to a phase, and gives the player who must act in it, and then the other."""
    play_until(players, lambda: players[0].state.phase == phase)
    actor = players[0].state.actor
    return players[actor], players[1 - actor]
