"""The relay keeps the time, for whoever the table waits on."""

import json

import pytest

from game.formats.friend.file import verify, write_log
from game.online.clock import SECONDS_TO_RECONNECT, seconds_to_show
from game.rules import MONEY, Terms
from game.rules.terms import ClockSpeed
from game.table import Phase, Resigned, State
from game.ui.session.playback import Frame, frames
from game.ui.shell.settings import SPEEDS
from tests.relay.wired import play_until, random_play, settle, until_due

FAST = Terms(3, clock=ClockSpeed.FAST)


def timers(player):
    player.client.receive(json.dumps(player.socket.ask({"type": "ping"})))
    return player.client.clock.timers


def time_left(player):
    bank, delay, _ = timers(player)[player.client.seat]
    return bank + delay


def lost_on_time(player):
    player.read()
    return Resigned(player.client.seat, whole_match=True, on_time=True) in player.client.match.events


@pytest.mark.parametrize(("clock", "delay", "bank"), [(ClockSpeed.FAST, 8, 90), (ClockSpeed.NORMAL, 12, 360)])
def test_the_delay_goes_first_then_the_bank_and_then_the_match(relay, clock, delay, bank):
    mover, other = until_due(relay.table(Terms(3, clock=clock)), Phase.MOVE)
    seat, free = mover.client.seat, delay + sum(map(seconds_to_show, mover.client.match.events))
    relay.run(free + 10)
    assert (timers(mover)[seat], timers(mover)[1 - seat][::2]) == ((bank - 10, 0, True), (bank, False))
    relay.run(bank - 10.5)
    assert not lost_on_time(mover)
    relay.run(1)
    assert lost_on_time(mover) and other.read()
    assert (other.state.winner, other.client.trouble, mover.client.trouble) == (1 - seat, None, None)
    saved = json.loads(write_log(mover.client.entries, ["", ""]))
    assert saved["version"] == 2 and mover.client.log.head in verify(saved)


def test_a_roll_and_its_play_share_one_delay_and_the_next_turn_has_a_new_one(relay):
    players = relay.table(FAST)
    roller, _other = until_due(players, Phase.ROLL)
    seat = roller.client.seat
    relay.run(timers(roller)[seat].delay + 5)
    roller.decide("reveal")
    settle(*players)
    assert timers(roller)[seat] == (85, 1.1, True)
    play_until(players, lambda: roller.state.turn != seat)
    play_until(players, lambda: roller.state.turn == seat)
    assert timers(roller)[seat].bank == 85 and timers(roller)[seat].delay > 8


def test_a_withheld_share_runs_its_owners_clock_and_not_the_rollers(relay):
    roller, waiter = until_due(relay.table(FAST._replace(cube=True)), Phase.ROLL)
    waiter.hang_up()
    roller.decide("reveal")
    settle(roller)
    relay.run(120)
    assert lost_on_time(waiter.connect())
    assert timers(roller)[roller.client.seat].bank == 90


def test_both_clocks_run_while_both_owe_next_game_and_each_stops_with_its_own_press(relay):
    first, second = players = relay.table(Terms(7, clock=ClockSpeed.FAST))
    first.decide("resign", what="game")
    settle(*players)
    relay.run(timers(first)[0].delay + 10)
    second.decide("reveal")
    settle(*players)
    relay.run(20)
    assert timers(first) == ((180, 0, True), (200, 0, False))


def test_the_clock_waits_until_both_have_been_at_the_table_together(relay):
    host = relay.host(FAST)
    host.hang_up()
    guest = relay.visitor(host)
    guest.client.join()
    settle(guest)
    relay.run(600)
    host.connect()
    guest.read()
    assert guest.client.clock.timers == ((90, 8, True), (90, 8, False))
    relay.run(99)
    assert lost_on_time(host)


@pytest.mark.parametrize("reconnects", [False, True])
def test_the_clock_does_not_start_against_a_sender_whose_tab_is_hidden(relay, reconnects):
    host = relay.host(FAST)
    host.client.talk.set_reach(True, None)
    settle(host)
    guest = relay.visitor(host)
    guest.client.join()
    settle(guest, host.connect() if reconnects else host)
    relay.run(600)
    assert not (lost_on_time(host) or lost_on_time(guest) or guest.client.clock.is_running)
    host.client.talk.set_reach(False, None)
    settle(host, guest)
    assert host.client.clock.is_running and guest.client.clock.is_running


@pytest.mark.parametrize("mishap", ["killed", "asleep", "set back", "full disk"])
def test_time_for_which_the_relay_was_down_costs_nobody_anything(relay, mishap):
    mover, other = players = until_due(relay.table(FAST), Phase.MOVE)
    relay.run(time_left(mover) - 1)
    if mishap == "full disk":
        relay.store.db.execute("PRAGMA query_only = ON")
        assert mover.client.decide(random_play(mover.state, relay.rng))
        settle(mover)
        relay.run(600)
        relay.store.db.execute("PRAGMA query_only = OFF")
        mover.connect()
    else:
        relay.now += -3600 if mishap == "set back" else 3600
        if mishap == "killed":
            relay.kill()
        other.connect()
        relay.run(SECONDS_TO_RECONNECT)
        assert 0.9 < time_left(mover.connect()) < 130
        assert mover.client.decide(random_play(mover.state, relay.rng))
    settle(*players)
    assert (mover.state.phase, mover.state.turn) == (Phase.ROLL, other.client.seat)
    bank = timers(mover)[mover.client.seat].bank
    relay.kill()
    assert timers(mover.connect())[mover.client.seat].bank == bank
    relay.run(150)
    assert lost_on_time(other.connect())


def test_a_rematch_and_each_game_of_an_open_session_get_a_full_bank(relay):
    mover, _ = players = until_due(relay.table(Terms(MONEY, clock=ClockSpeed.FAST)), Phase.MOVE)
    for ending, agreement in (("game", "reveal"), ("match", "rematch")):
        relay.run(35)
        assert min(timer.bank for timer in timers(mover)) < 30
        mover.decide("resign", what=ending)
        settle(*players)
        for player in players:
            player.decide(agreement)
        settle(*players)
        assert [timer.bank for timer in timers(mover)] == [30, 30]


def test_a_loss_on_time_is_not_a_players_to_claim_nor_the_relays_at_a_table_without_a_clock(relay):
    mover, other = until_due(relay.table(), Phase.MOVE)
    length = mover.client.log.length
    assert other.socket.ask({"type": "timeout", "after": length})["code"] == "malformed"
    forged = {"type": "timeout", "seat": mover.client.seat, "n": length + 1}
    mover.client.receive(json.dumps({"type": "log", "entries": [forged]}))
    assert mover.client.trouble == "mismatch"


def test_the_time_allowed_for_showing_covers_the_slowest_page(relay):
    host, _ = players = relay.table(Terms(3, cube=True))
    play_until(players, lambda: host.state.phase == Phase.MATCH_OVER, doubles=0.05)
    frame = Frame(State(host.client.match.terms))
    for event in host.client.match.events:
        *_, frame = shown = frames(frame, event)
        assert sum(each.seconds for each in shown) * max(SPEEDS.values()) <= seconds_to_show(event) + 1e-9, event
