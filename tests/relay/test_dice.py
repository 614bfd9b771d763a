"""Nobody can choose a roll, see it early or have it made again: not even a player who runs the relay."""

import json

import pytest

from game.dice.shares import Draw, reveal
from game.formats.friend.entry import encode
from game.formats.friend.file import BadLogError, verify, write_log
from game.rules import VARIANTS, Terms
from game.table import GameStarted, Phase
from tests.relay.wired import next_decision, play_until, random_play, settle, until_due

CUBE = Terms(5, cube=True)


def tamper(player, change):
    """Alters the last entry on its way to a player, as a dishonest relay would."""
    message = json.loads(player.socket.inbox.pop())
    change(message["entries"][-1])
    player.socket.inbox.append(encode(message))
    player.read()


def rewind(relay, entries):
    relay.store.db.execute("DELETE FROM entries WHERE n > ?", (entries,))
    relay.store.db.commit()
    relay.kill()


def shares_sent(player):
    return [message["reveal"]["share"] for message in player.sent if "reveal" in message]


def share_of(player, draw):
    return reveal(player.stored.dice_key, draw).share


def other_dice(entry):
    entry["roll"]["dice"][0] = entry["roll"]["dice"][0] % 6 + 1


def other_share(entry):
    entry["roll"]["share"] = "0" * 64


def no_share(entry):
    del entry["roll"]


@pytest.mark.parametrize("cheat", [other_dice, other_share, no_share])
def test_a_relay_that_cheats_is_caught_at_once_and_the_saved_log_names_the_roll(relay, cheat):
    roller, _ = until_due(relay.table(), Phase.ROLL)
    roller.decide("reveal")
    roller.write()
    tamper(roller, cheat)
    assert (roller.client.trouble, roller.state.phase) == ("mismatch", Phase.ROLL)
    assert roller.client.outgoing() == []
    with pytest.raises(BadLogError, match=r"^roll 2 \(match 1, game 1, roll 1 after the opening"):
        verify(json.loads(write_log(roller.client.entries, ["", ""])))


def test_a_friend_whose_share_the_relay_lets_through_unchecked_is_caught(relay):
    roller, waiter = until_due(relay.table(), Phase.ROLL)
    roller.decide("reveal")
    roller.write()
    tamper(waiter, lambda entry: entry["reveal"].update(share="1" * 64))
    assert waiter.client.trouble == "mismatch"
    assert f"the share of seat {roller.client.seat}" in waiter.client.detail


def test_a_relay_cannot_make_another_play_in_my_name_once_it_has_my_share(relay):
    mover, _ = until_due(relay.table(), Phase.MOVE)
    plays = [random_play(mover.state, relay.rng) for _ in range(30)]
    another = next(play for play in plays if play != plays[0])
    mover.client.decide(plays[0])
    mover.write()
    tamper(mover, lambda entry: entry.update(steps=another["steps"]))
    assert mover.client.trouble == "mismatch"
    assert "not by the player that it names" in mover.client.detail


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_relay_that_rewinds_is_refused_and_gets_no_share(relay, reloaded):
    players = relay.table()
    play_until(players, lambda: players[0].client.log.rolls == 5)
    rewind(relay, 6)
    for player in players:
        (player.reload() if reloaded else player).connect()
        assert player.client.trouble == "rewound"
        assert not player.client.decide({"type": "reveal"})
        assert player.client.outgoing() == []


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_history_of_the_same_length_that_took_another_turn_is_refused(relay, reloaded):
    mover, victim = until_due(relay.table(), Phase.MOVE)
    before, plays = mover.stored, [random_play(mover.state, relay.rng) for _ in range(30)]
    mover.client.decide(plays[0])
    settle(mover, victim)
    rewind(relay, before.length)
    mover.stored = before
    mover.reload().connect().client.decide(next(play for play in plays if play != plays[0]))
    settle(mover)
    (victim.reload() if reloaded else victim).connect()
    assert (victim.client.trouble, victim.client.live) == ("rewound", False)


def test_a_play_whose_share_has_gone_out_stays_final_when_the_relay_pretends_not_to_have_it(relay):
    mover, _ = until_due(relay.table(), Phase.MOVE)
    play = random_play(mover.state, relay.rng)
    mover.client.decide(play)
    swallowed = mover.client.outgoing()
    mover.reload().connect()
    assert not mover.client.decide(random_play(mover.state, relay.rng))
    assert mover.client.outgoing() == swallowed


def test_the_log_is_pinned_in_storage_before_each_share_goes_out(relay):
    players, reveals = relay.table(), 0
    while players[0].client.log.rolls < 12:
        for player in players:
            player.read()
            if decision := next_decision(player.client, relay.rng):
                player.client.decide(decision)
            for text in player.client.outgoing():
                reveals += "share" in text
                assert (player.stored.length, player.stored.head) == (json.loads(text)["after"], player.client.log.head)
                player.socket.send(text)
    assert reveals >= 22


def test_i_can_roll_and_move_while_my_friend_is_offline(relay):
    sleeper, me = until_due(relay.table(), Phase.MOVE)
    sleeper.client.decide(random_play(sleeper.state, relay.rng))
    sleeper.write()
    sleeper.hang_up()
    settle(me)
    me.decide("reveal")
    settle(me)
    assert me.state.phase == Phase.MOVE
    me.client.decide(random_play(me.state, relay.rng))
    settle(me)
    assert not me.client.talk.online[sleeper.client.seat]
    assert (me.state.phase, me.state.turn) == (Phase.ROLL, sleeper.client.seat)
    assert sleeper.connect().client.log == me.client.log


def test_no_share_of_mine_goes_out_while_i_have_a_decision_left_before_that_roll(relay):
    players = relay.table()
    mover, roller = until_due(players, Phase.MOVE)
    draw = mover.client.log.cup.draw
    assert share_of(mover, draw) not in shares_sent(mover)
    until_due(players, Phase.ROLL)
    assert share_of(mover, draw) in shares_sent(mover)
    assert share_of(roller, draw) not in shares_sent(roller)


def test_the_waiting_player_holds_back_until_roll_where_the_roller_could_double(relay):
    roller, waiter = until_due(relay.table(CUBE), Phase.ROLL)
    draw = roller.client.log.cup.draw
    assert share_of(waiter, draw) not in shares_sent(waiter)
    roller.decide("reveal")
    settle(roller)
    assert roller.state.phase == Phase.ROLL
    late_double = {"type": "double", "after": roller.client.log.length}
    assert roller.socket.ask(late_double)["code"] == "out-of-turn"
    settle(waiter, roller)
    assert roller.state.phase == Phase.MOVE


def test_a_take_carries_the_share_so_the_doubler_can_roll_alone(relay):
    doubler, taker = until_due(relay.table(CUBE), Phase.ROLL)
    doubler.decide("double")
    settle(doubler, taker)
    taker.decide("take")
    taker.write()
    taker.hang_up()
    settle(doubler)
    doubler.decide("reveal")
    settle(doubler)
    assert (doubler.state.phase, doubler.state.cube_value) == (Phase.MOVE, 2)


@pytest.mark.parametrize("what", ["game", "match"])
def test_a_share_shown_for_a_roll_that_never_came_makes_no_later_roll(relay, what):
    players = relay.table(Terms(7))
    quitter, other = until_due(players, Phase.ROLL)
    known = shares_sent(other)
    quitter.decide("resign", what=what)
    settle(*players)
    for player in players:
        player.decide("reveal" if what == "game" else "rematch")
    settle(*players)
    assert other.state.phase == Phase.MOVE
    assert shares_sent(other)[-1] not in known


def test_random_layouts_come_from_the_shares_and_both_sides_get_the_same(relay):
    layouts = set()
    for _ in range(5):
        host, guest = relay.table(Terms(1, VARIANTS["randgammon-1"]))
        assert host.client.match == guest.client.match
        assert isinstance(host.client.match.events[0], GameStarted)
        layouts.add(host.client.match.events[0].position)
    assert len(layouts) == 5


def test_the_relay_never_gets_the_root_secret_or_the_dice_key(relay):
    host, _ = relay.table()
    said = json.dumps(host.sent) + host.client.hello()
    assert share_of(host, Draw(1)) in said
    assert host.stored.secret not in said
    assert host.stored.dice_key.hex() not in said
