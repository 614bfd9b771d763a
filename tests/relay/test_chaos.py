"""Many matches at once, over lines that drop, repeat and delay, through a relay that keeps dying."""

import json
import random
from collections import Counter

import pytest

from game.formats.friend.file import verify, write_log
from game.online.credentials import Credentials
from game.rules import VARIANTS, Terms
from game.rules.terms import ClockSpeed
from game.table import Phase
from tests.relay.wired import Player, next_decision, settle

TERMS = [
    *(Terms(1, variant) for variant in VARIANTS.values()),
    *(Terms(3, VARIANTS[name], cube=True) for name in ("standard", "hypergammon", "sudden-death")),
    Terms(1, koks=True),
    Terms(1, draws=True),
    Terms(1, giveaway=True),
    Terms(2, open_afresh=True, winner_starts=True, clock=ClockSpeed.FAST),
]


def stir(player, rng, happened):
    """One thing that can happen to a player, good or bad."""
    client, socket, luck = player.client, player.socket, rng.random()
    assert client.trouble is None, client.detail
    if luck < 0.002:
        happened["reload"] += 1
        player.reload()
    elif luck < 0.02:
        happened["disconnect"] += 1
        if rng.random() < 0.5:
            client.outgoing()  # Sent, and lost on the way.
        player.hang_up()
    elif luck < 0.05 and client.live and client.seat is not None and player.sent:
        happened["repeat"] += 1
        socket.send(json.dumps(rng.choice(player.sent[-3:])))
    elif luck < 0.0505 and client.decide({"type": "resign", "what": rng.choice(["game", "match"])}):
        happened["resignation"] += 1
    elif not socket.open and luck < 0.5:
        player.connect(wait=False)
    else:
        for _ in range(min(len(socket.inbox), rng.randint(1, 4))):
            client.receive(socket.inbox.popleft())
        if client.live and client.seat is None:
            client.join()
        if decision := next_decision(client, rng, doubles=0.1):
            assert client.decide(decision)
        player.write()


@pytest.mark.parametrize("matches", [40, pytest.param(200, marks=pytest.mark.heavy)])
def test_matches_end_in_agreement_through_disconnects_repeats_and_kills(relay, matches):
    rng, happened = random.Random(7), Counter()
    for batch in range(matches // 10):
        hosts = [relay.host(TERMS[(10 * batch + index) % len(TERMS)]) for index in range(10)]
        pairs = [
            (host, Player(relay, Credentials(host.stored.room, rng.randbytes(16).hex())).connect()) for host in hosts
        ]
        running = list(pairs)
        for _ in range(100_000):
            if rng.random() < 0.0004:
                happened["kill"] += 1
                relay.kill()
            pair = rng.choice(running)
            stir(rng.choice(pair), rng, happened)
            if all(player.state.phase == Phase.MATCH_OVER for player in pair):
                running.remove(pair)
            if not running:
                break
        assert not running, "a match is stuck"
        for host, guest in pairs:
            settle(host.connect(), guest.connect())
            room = relay.hub.rooms[host.stored.room]
            assert host.client.log == guest.client.log == room.log
            assert host.client.match == guest.client.match
            assert (
                host.client.entries
                == guest.client.entries
                == [*map(json.loads, relay.store.entries(room.record.id, 0))]
            )
            assert sum(room.log.tally) == 1
        assert room.log.head in verify(json.loads(write_log(host.client.entries, ["", ""])))
    assert (
        min(happened[mishap] for mishap in ("reload", "disconnect", "repeat", "resignation", "kill")) >= matches // 20
    )
