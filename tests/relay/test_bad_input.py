"""Whatever a client sends that it should not gets a typed error, and changes nothing."""

import copy
import ipaddress
import json
import random
import typing

import pytest

from game.formats.friend.entry import Code, encode
from game.online.protocol import MAX_CHAT, MAX_NAME
from game.rules import MONEY, VARIANTS, Terms
from game.table import Phase
from relay.addresses import client_address
from relay.limits import Limits, Rate, Throttle
from tests.relay.wired import Socket, Wired, play_until, random_play, settle, until_due

ZEROS = "0" * 64
JUNK = [None, True, -1, 0, 1, 2, 25, 10**30, 1.5, float("nan"), "", "x", "\ud800", "\0", ZEROS, [], [[]], {}, {"a": 1}]


def snapshot(relay):
    return list(relay.store.db.iterdump()), [(room.record, room.log) for room in relay.hub.rooms.values()]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"type": "play", "steps": [[24, 1, 6]]}, "illegal"),
        ({"type": "play", "steps": [[25, 19, 6]]}, "illegal"),
        ({"type": "play", "steps": [[0, 0, 0]]}, "illegal"),
        ({"type": "double"}, "illegal"),
        ({"type": "take"}, "illegal"),
        ({"type": "rematch", "commit": ZEROS}, "out-of-turn"),
        ({"type": "join", "commit": ZEROS}, "out-of-turn"),
        ({"type": "reveal", "reveal": {"share": ZEROS, "next": [ZEROS]}}, "out-of-turn"),
        ({"type": "resign", "what": "game", "after": 1}, "stale"),
        ({"type": "resign", "what": "game", "after": 999}, "stale"),
        ({"type": "resign", "what": "game", "seat": 0}, "malformed"),
        ({"type": "resign", "what": "everything"}, "malformed"),
        ({"type": "play", "steps": []}, "malformed"),
        ({"type": "terms", "terms": {"length": 26}}, "malformed"),
        ({"type": "open", "terms": {"length": 1}, "commit": ZEROS}, "malformed"),
        (encode({"type": "hello", "version": 2, "token": ZEROS}), "not-allowed"),
        (encode({"type": "password", "password": ""}), "not-allowed"),
        (encode({"type": "chat", "text": "x" * (MAX_CHAT + 1)}), "malformed"),
        (encode({"type": "chat", "text": "two\nlines"}), "malformed"),
        (encode({"type": "name", "name": "x" * (MAX_NAME + 1)}), "malformed"),
        ("[" * 4000, "malformed"),
        ('{"type":"ping"}' + " " * 5000, "malformed"),
        ("", "malformed"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_from_the_mover_is_refused_and_the_socket_lives_on(relay, message, code):
    mover, other = until_due(relay.table(), Phase.MOVE)
    before = snapshot(relay)
    if isinstance(message, dict):
        message = {"after": mover.client.log.length} | message
    assert mover.socket.ask(message)["code"] == code
    assert snapshot(relay) == before
    assert mover.socket.open and not other.socket.inbox


def test_half_a_play_a_play_out_of_turn_a_false_share_and_a_repeat_are_refused(relay):
    mover, other = until_due(relay.table(), Phase.MOVE)
    play, before = random_play(mover.state, relay.rng) | {"after": mover.client.log.length}, snapshot(relay)
    assert mover.socket.ask(play | {"steps": play["steps"][:1]})["code"] == "illegal"
    assert other.socket.ask(play)["code"] == "out-of-turn"
    assert mover.socket.ask(play | {"reveal": {"share": ZEROS, "next": [ZEROS]}})["code"] == "bad-share"
    assert snapshot(relay) == before
    assert mover.socket.ask(play)["type"] == "log"
    after = snapshot(relay)
    assert mover.socket.ask(play)["code"] == "repeat"
    assert snapshot(relay) == after


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"type": "ping"}, "not-allowed"),
        ({"type": "hello", "version": 9, "credentials": []}, "version"),
        ({"version": 1}, "version"),
        ({"type": "hello", "version": 2, "token": "guess"}, "malformed"),
        ({"open": {"terms": {"length": 1, "variant": "chess"}, "commit": ZEROS}}, "illegal"),
        ({"open": {"terms": {"length": 1, "cube": True, "draws": True}, "commit": ZEROS}}, "illegal"),
    ],
)
def test_a_bad_first_message_ends_the_socket(relay, first, code):
    socket = Socket(relay, "a" * 24)
    hello = {"type": "hello", "version": 2, "token": ZEROS}
    assert socket.ask(first if "type" in first else hello | first)["code"] == code
    assert (socket.open, relay.store.count_rooms(), relay.hub.rooms) == (False, 0, {})


def mutated(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        value, key = copy.copy(value), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.15:
            del value[key]
        else:
            value[key] = mutated(value[key], rng)
        return value
    return rng.choice(JUNK)


def garbled(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", '"', "{", "[" * 1500, "\\", "9" * 900, "é", ","]) + text[at + rng.randrange(3) :]


def test_fuzzed_messages_get_a_typed_error_and_change_nothing_or_else_are_sound(relay):
    rng, codes = random.Random(11), set()
    players = relay.table(Terms(25, cube=True))
    players[0].client.talk.say("hello")
    players[0].client.propose(Terms(5))
    play_until(players, lambda: players[0].client.log.rolls > 15, doubles=0.2)
    samples = [*players[0].sent, *players[1].sent, json.loads(players[0].client.hello())]
    room = relay.hub.rooms[players[0].stored.room]
    for _ in range(6000):
        sample = rng.choice(samples)
        sample = sample | {"after": room.log.length} if "after" in sample else sample
        text = json.dumps(mutated(sample, rng)) if rng.random() < 0.7 else garbled(json.dumps(sample), rng)
        before = room.log, room.record, relay.store.db.total_changes
        answer = rng.choice(players).socket.ask(text)
        if answer["type"] == "error":
            codes.add(answer["code"])
            assert (room.log, room.record, relay.store.db.total_changes) == before, text
    assert {"malformed", "stale", "out-of-turn", "illegal"} <= codes <= set(typing.get_args(Code))
    relay.kill()
    players[0].connect()
    assert relay.hub.rooms[room.record.id].log == room.log


def test_a_fuzzed_relay_cannot_crash_the_client(relay):
    rng, (host, _) = random.Random(12), relay.table()
    host.reload().connect(wait=False)
    honest, troubles = [json.loads(text) for text in host.socket.inbox], set()
    for _ in range(1500):
        stored, messages = host.stored, mutated(honest, rng)
        for message in messages if isinstance(messages, list) else [messages]:
            host.client.receive(json.dumps(message))
        host.client.outgoing()
        troubles.add(host.client.trouble)
        assert host.stored == stored
        host.reload()
    assert troubles == {None, "mismatch", "rewound", "version"}


def limited(tmp_path, **limits):
    return Wired(tmp_path / "limited.db", Limits(**limits))


def test_an_address_gets_only_so_many_rooms_even_across_a_restart_until_they_expire(tmp_path):
    relay = limited(tmp_path, rooms_per_address=2, rooms=3)
    assert [relay.host().client.trouble for _ in range(2)] == [None, None]
    relay.kill()
    assert relay.host().client.trouble == "too-many-rooms"
    assert [relay.host(address="10.0.0.9").client.trouble for _ in range(2)] == [None, "too-many-rooms"]
    relay.wait(hours=24)
    assert relay.host().client.live


def test_an_address_gets_only_so_many_sockets_at_once_and_in_a_row(tmp_path):
    relay = limited(tmp_path, sockets_per_address=2, connections=Rate(3, 1))
    first, _, third = (relay.host() for _ in range(3))
    assert third.client.trouble == "too-many-sockets"
    first.hang_up()
    assert third.connect().client.live
    assert third.connect().client.trouble == "too-fast"
    relay.now += 1
    assert third.connect().client.live


def test_idle_visitors_cannot_keep_the_friend_out(tmp_path):
    relay = limited(tmp_path, visitors_per_room=3)
    host = relay.host()
    visitors = [relay.visitor(host) for _ in range(5)]
    assert [visitor.socket.open for visitor in visitors] == [False, False, True, True, True]


def test_a_log_cannot_grow_for_ever(tmp_path):
    relay = limited(tmp_path, entries_per_room=3)
    host = relay.host()
    for length in (3, 5, 7):
        host.client.propose(Terms(length))
        settle(host)
    assert (host.client.trouble, host.client.log.length) == ("log-full", 3)


def test_at_a_full_log_the_game_is_played_out_and_the_session_can_be_ended_and_kept(tmp_path):
    relay = limited(tmp_path, entries_per_room=100)
    host, guest = players = relay.table(Terms(MONEY, VARIANTS["hypergammon"]))
    play_until(players, lambda: host.client.trouble or guest.client.trouble)
    # Whoever first asks for another game is refused.
    assert {host.client.trouble, guest.client.trouble} == {"log-full", None}
    assert (host.state.phase, host.client.stopped, guest.client.stopped) == (Phase.GAME_OVER, False, False)
    host.decide("resign", what="match")
    settle(*players)
    assert guest.client.log.is_over and guest.client.log.length > 100
    host.decide("rematch")
    settle(*players)
    assert (host.client.trouble, host.stored.pending) == ("log-full", None)


def test_finished_matches_do_not_count_against_the_rooms_and_the_oldest_gives_way(tmp_path):
    relay, rooms = limited(tmp_path, rooms_per_address=1, rooms=1), []
    for _ in range(12):
        host, guest = relay.table()
        host.decide("resign", what="match")
        settle(host, guest)
        host.hang_up(), guest.hang_up()
        rooms.append(host.stored.room)
        relay.now += 1
    assert relay.store.finished_rooms("10.0.0.1") == rooms[2:]


def test_a_throttle_allows_its_burst_and_then_its_rate_for_each_key():
    throttle, now = Throttle(Rate(3, 2)), 1.8e9
    assert [throttle.allows("a", now) for _ in range(4)] == [True, True, True, False]
    assert throttle.allows("b", now)
    throttle.tidy(now)
    assert [throttle.allows("a", now + 0.5) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.5", ["198.51.100.1"], "203.0.113.5"),
        ("10.0.0.1", ["198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["192.0.2.66, 198.51.100.1", "10.0.0.2"], "198.51.100.1"),
        ("10.0.0.1", ["198.51.100.1:4711, 10.0.0.2:80"], "198.51.100.1"),
        ("10.0.0.1", ["[2001:db8::7]:4711"], "2001:db8::/64"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["2001:db8::1:2:3:4"], "2001:db8::/64"),
    ],
)
def test_only_our_own_proxies_are_believed_about_an_address(peer, forwarded, client):
    assert client_address(peer, forwarded, [ipaddress.ip_network("10.0.0.0/8")]) == client
