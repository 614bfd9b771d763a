"""Who else may be at a table: watchers, a seat's other devices, and clients of version 1."""

import json

import pytest

from game.formats.friend.entry import VARIANTS_IN_1, encode
from game.online.client import Client, Farewell
from game.rules import MONEY, VARIANTS, Terms
from game.rules.terms import PRESETS, ClockSpeed
from game.table import Phase
from tests.relay.wired import Player, Socket, play_until, settle

NEW_TERMS = [
    *(Terms(1, variant) for name, variant in VARIANTS.items() if name not in VARIANTS_IN_1),
    *PRESETS.values(),
    *(Terms(length) for length in (MONEY, 2, 25)),
    Terms(open_afresh=True),
    Terms(winner_starts=True),
    Terms(MONEY, cube=True, jacoby=True),
    Terms(clock=ClockSpeed.FAST),
]


class OldClient(Client):
    def hello(self, automatic=False):
        return encode(json.loads(super().hello()) | {"version": 1})


def old_visitor(relay, host):
    player = Player(relay, host.stored._replace(secret="1" * 32, length=0, head=""))
    player.client = OldClient(player.stored, player.keep)
    return player.connect()


def test_a_watcher_follows_the_match_hears_no_chat_decides_nothing_and_is_counted(relay):
    host, guest = players = relay.table()
    watcher = relay.visitor(host)
    host.client.talk.say("between us")
    play_until(players, lambda: host.client.log.rolls == 5)
    late = relay.visitor(host)
    relay.run(1)
    settle(host, guest, watcher, late)
    assert watcher.client.log == late.client.log == host.client.log
    assert (watcher.client.talk.chat, late.client.talk.chat, guest.client.talk.watchers) == ([], [], 2)
    assert watcher.stored.length == 0 and not watcher.client.decide({"type": "resign", "what": "match"})
    for message in ({"type": "chat", "text": "psst"}, {"type": "double", "after": host.client.log.length}):
        assert watcher.socket.ask(message)["code"] == "not-allowed"
    watcher.hang_up(), late.hang_up()
    relay.run(1)
    settle(guest)
    assert guest.client.talk.watchers == 0


def test_a_move_is_sent_to_the_players_alone_and_200_watchers_get_it_in_short_steps(relay):
    host, _guest = players = relay.table()
    watchers = [relay.visitor(host) for _ in range(200)]
    assert not host.socket.inbox
    play_until(players, lambda: host.client.log.rolls == 3)
    assert not any(watcher.socket.inbox for watcher in watchers)
    steps = list(relay.hub.tick())
    assert max(map(len, steps)) == 20 and sum(map(len, steps)) == 202 + 200


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_can_send_the_watchers_away_for_good(relay, seat):
    players = relay.table()
    watcher = relay.visitor(players[0])
    players[seat].client.talk.set_switch("private", True)
    settle(*players, watcher)
    assert watcher.client.trouble == "table-full" and not players[seat].client.talk.is_sending
    relay.kill()
    assert (relay.visitor(players[0]).client.trouble, relay.hub.rooms[watcher.stored.room].watchers) == (
        "table-full",
        [],
    )


def test_nobody_watches_a_table_with_a_password(relay):
    host = relay.host()
    host.client.lock("secret")
    settle(host)
    early, guest = relay.visitor(host), relay.visitor(host)
    guest.client.join("secret")
    settle(guest, host, early)
    assert early.client.trouble == relay.visitor(host).client.trouble == "table-full"
    assert len(early.client.entries) == 1


@pytest.mark.parametrize("restarted", [False, True])
def test_a_device_that_was_offline_while_its_seat_moved_does_not_take_it_back_unasked(relay, restarted):
    laptop, _ = relay.table()
    laptop.client.device = "aa"
    assert laptop.connect().connect(automatic=True).client.live
    laptop.hang_up()
    phone = Player(relay, laptop.stored)
    phone.client.device = "bb"
    phone.connect()
    if restarted:
        relay.kill()
    assert laptop.connect(automatic=True).client.trouble == "replaced"
    assert phone.connect(automatic=True).client.live
    laptop.reload().client.device = "aa"
    settle(laptop.connect(), phone)
    assert (laptop.client.live, phone.client.trouble) == (True, "replaced")


def bid_farewell(player):
    player.client = Farewell(player.stored, player.keep)
    settle(player.connect())
    assert player.client.is_done


def test_a_withdrawn_invitation_frees_its_room_and_tells_its_visitor(relay):
    host = relay.host()
    visitor = relay.visitor(host)
    assert visitor.socket.ask({"type": "withdraw"})["code"] == "not-allowed"
    bid_farewell(host)
    visitor.read()
    assert (visitor.client.trouble, relay.store.count_rooms()) == ("no-room", 0)


def test_a_match_cannot_be_withdrawn_and_giving_up_its_seat_resigns_it(relay):
    host, guest = relay.table()
    assert host.socket.ask({"type": "withdraw"})["code"] == "not-allowed"
    bid_farewell(host)
    guest.read()
    assert guest.state.winner == 1


def test_a_client_of_version_1_plays_on_terms_that_it_knows_and_entries_hold_no_default(relay):
    host = relay.host(Terms(3, cube=True))
    guest = old_visitor(relay, host)
    guest.client.join()
    settle(guest, host)
    play_until([host, guest], lambda: host.client.log.rolls == 3)
    assert guest.client.entries[0]["terms"] == {"length": 3, "cube": True}
    third = Socket(relay, host.stored.room)
    assert third.ask({"type": "hello", "version": 1, "token": "0" * 64})["code"] == "table-full"


@pytest.mark.parametrize("terms", NEW_TERMS, ids=lambda terms: "-".join(map(str, terms.to_json().values())))
def test_a_client_of_version_1_is_told_to_update_and_never_sent_new_terms(relay, terms):
    by_link = old_visitor(relay, relay.host(terms))
    assert (by_link.client.trouble, by_link.client.entries) == ("version", [])

    host = relay.host()
    guest = old_visitor(relay, host)
    guest.client.join()
    settle(guest, host)
    host.client.propose(terms)
    settle(host, guest)
    guest.decide("resign", what="match")
    settle(guest, host)
    assert (guest.state.phase, guest.client.trouble) == (Phase.MATCH_OVER, "version")
    assert guest.client.entries == host.client.entries[:-1]

    guest.reload().connect()
    for player in (host, guest):
        player.decide("rematch")
    settle(host, guest)
    assert guest.client.match.terms == terms and guest.state.phase in (Phase.MOVE, Phase.ROLL)
