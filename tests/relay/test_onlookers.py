"""Who else may be at a table: watchers, and a seat's other devices."""

import json

import pytest

from game.online.away import GivingUp
from tests.relay.wired import Player, Socket, play_until, settle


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
    players[seat].client.talk.set({"type": "private", "private": True})
    settle(*players, watcher)
    assert watcher.client.trouble == "table-full" and not players[seat].client.talk.is_sending
    relay.kill()
    assert (relay.visitor(players[0]).client.trouble, relay.hub.rooms[watcher.stored.room].watchers) == (
        "table-full",
        {},
    )


def test_nobody_watches_a_table_with_a_password(relay):
    host = relay.host()
    host.client.talk.set_password("secret")
    settle(host)
    early, guest = relay.visitor(host), relay.visitor(host)
    guest.client.join("secret")
    settle(guest, host, early)
    assert early.client.trouble == relay.visitor(host).client.trouble == "table-full"
    assert len(early.client.entries) == 1


@pytest.mark.parametrize("restarted", [False, True])
def test_a_device_that_was_offline_while_its_seat_moved_does_not_take_it_back_unasked(relay, restarted):
    laptop, _ = relay.table()
    laptop.client.device, laptop.client.takes_seat = "aa", True
    assert laptop.connect().connect().client.live
    laptop.hang_up()
    phone = Player(relay, laptop.stored)
    phone.client.device = "bb"
    phone.connect()
    if restarted:
        relay.kill()
    assert laptop.connect().client.trouble == "replaced"
    assert phone.connect().client.live
    laptop.reload().client.device = "aa"
    settle(laptop.connect(), phone)
    assert (laptop.client.live, phone.client.trouble) == (True, "replaced")


def test_the_late_hello_of_a_socket_that_was_given_up_does_not_oust_the_next(relay):
    host, _ = relay.table()
    host.client.device = "aa"
    late = json.loads(host.connect().client.hello())
    host.connect()
    assert Socket(relay, host.stored.room).ask(late | {"at": late["at"] - 1})["code"] == "replaced"
    assert host.socket.open


def give_up(player, may_resign=False):
    player.client = GivingUp(player.stored, may_resign)
    settle(player.connect())
    assert player.client.is_done


def test_a_withdrawn_invitation_frees_its_room_and_tells_its_visitor(relay):
    host = relay.host()
    visitor = relay.visitor(host)
    assert visitor.socket.ask({"type": "withdraw"})["code"] == "not-allowed"
    give_up(host)
    visitor.read()
    assert (visitor.client.trouble, relay.store.count_rooms()) == ("no-room", 0)


def test_a_match_cannot_be_withdrawn_and_giving_up_its_seat_resigns_it(relay):
    host, guest = relay.table()
    assert host.socket.ask({"type": "withdraw"})["code"] == "not-allowed"
    give_up(host, may_resign=True)
    guest.read()
    assert (guest.state.winner, guest.client.talk.left) == (1, [True, False])


@pytest.mark.parametrize("joins", ["before the visit", "during the visit"])
def test_withdrawing_never_resigns_a_match_that_has_begun_meanwhile(relay, joins):
    host = relay.host()
    guest = relay.visitor(host)
    guest.client.join()
    host.client = GivingUp(host.stored, may_resign=False)
    if joins == "during the visit":
        host.connect()
    settle(guest)
    host.write() if joins == "during the visit" else host.connect()
    settle(host, guest)
    assert host.client.finds_match_under_way and guest.client.log.playing


@pytest.mark.parametrize("asker", [0, 1])
def test_nobody_waits_for_a_rematch_with_a_friend_who_has_forgotten_the_table(relay, asker):
    leaver, stayer = players = relay.table()
    leaver.decide("resign", what="match")
    settle(*players)
    players[asker].decide("rematch")
    settle(*players)
    give_up(leaver)
    stayer.read()
    assert stayer.client.talk.left[0] and not stayer.client.decide({"type": "rematch"})
    assert (
        stayer.socket.ask({"type": "rematch", "commit": "0" * 64, "after": stayer.client.log.length})["code"]
        == "not-allowed"
    )
    give_up(stayer)
    assert relay.store.count_rooms() == 0
