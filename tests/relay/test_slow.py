"""Slow tables: shares that the relay holds, days on the clock, and how long the table is kept."""

import json
import random

import pytest

from game.dice.shares import Draw, reveal
from game.formats.friend.entry import encode
from game.formats.friend.file import BadLogError, verify
from game.online.clock import DAY
from game.rules import VARIANTS, ClockSpeed, Terms
from game.table import Doubled, Moved, Passed, Phase, Took
from tests.relay.wired import Socket, next_decision, play_until, settle, until_due

SLOW = Terms(5, cube=True, clock=ClockSpeed.THREE_DAYS)
QUICK = SLOW._replace(length=25, variant=VARIANTS["hypergammon"])


def visit(player, rng, doubles=0.1):
    """Comes, does all that can be done, and goes. Gives the turns that were taken."""
    settle(player.connect())
    before = len(player.client.match.events)
    while decision := next_decision(player.client, rng, doubles):
        assert player.client.decide(decision)
        settle(player)
    assert player.client.trouble is None
    player.hang_up()
    return [
        event for event in player.client.match.events[before:] if isinstance(event, Moved | Doubled | Took | Passed)
    ]


def apart(relay, terms=SLOW):
    players = relay.table(terms)
    for player in players:
        player.hang_up()
    return players


def log_of(relay, player):
    return relay.hub.find(player.stored.room).log


def waited_for(relay, players):
    [player] = [player for seat, player in enumerate(players) if log_of(relay, player).waits_on(seat)]
    return player


@pytest.mark.parametrize(
    "terms",
    [QUICK, QUICK._replace(cube=False), QUICK._replace(winner_starts=True)],
    ids=["cube", "no cube", "winner starts"],
)
def test_every_visit_is_a_turn_through_doubles_and_between_games(relay, terms):
    players, rng = apart(relay, terms), random.Random(4)
    while (log := log_of(relay, players[0])).playing and log.state.game < 4:
        player = waited_for(relay, players)
        assert any(turn.seat == players.index(player) for turn in visit(player, rng))
        if rng.random() < 0.02:
            relay.kill()
    client = players[0].reload().connect().client
    assert not terms.cube or {"double", "take"} <= {entry["type"] for entry in client.entries}
    saved = json.loads(client.saved_log())
    assert client.log.state.game > 1 and saved["version"] == 3 and client.log.head in verify(saved)


def test_a_held_share_is_told_to_nobody_until_the_roll_even_through_a_double_and_a_take(relay):
    mover, other = players = until_due(relay.table(SLOW), Phase.MOVE)
    watcher, key = relay.visitor(mover), mover.stored.dice_key
    secrets = [reveal(key, draw).share for draw in (Draw(1, 1, 1), Draw(1, 2))]
    until_due(players, Phase.ROLL)
    other.decide("double")
    settle(*players)
    relay.run(1)
    told = json.dumps([other.client.entries, *watcher.socket.inbox, *other.connect(wait=False).socket.inbox])
    assert not any(secret in told for secret in secrets)
    assert all(secret in str(relay.store.record(mover.stored.room)) for secret in secrets)


@pytest.mark.parametrize("forgery", ["another share", "before the roll", "at a live table"])
def test_a_held_share_is_checked_like_any_other(relay, forgery):
    mover, _ = players = until_due(relay.table(SLOW), Phase.MOVE)
    play_until(players, lambda: mover.client.log.rolls == 2)
    saved = json.loads(mover.client.saved_log())
    *_, play, roll = saved["entries"]
    if forgery == "another share":
        roll["held"][0]["share"] = "0" * 64
    elif forgery == "before the roll":
        play["held"] = roll.pop("held")
    else:
        saved["entries"][0]["terms"]["clock"] = "normal"
    with pytest.raises(BadLogError, match="roll 2"):
        verify(saved)


@pytest.mark.parametrize(("terms", "code"), [(SLOW, "bad-share"), (Terms(5, cube=True), "not-allowed")])
def test_only_a_slow_table_holds_a_share_and_only_a_true_one(relay, terms, code):
    host, _ = relay.table(terms)
    wrong = reveal(host.stored.dice_key, Draw(1, 3))._asdict()
    assert host.socket.ask({"type": "hold", "after": host.client.log.length, "hold_opening": wrong})["code"] == code


def test_the_clock_starts_with_the_join_and_an_idle_table_times_out_from_the_disk(relay):
    host = relay.host(SLOW)
    host.hang_up()
    relay.stay_up(hours=6 * 24)
    guest = relay.visitor(host)
    guest.client.join()
    settle(guest)
    guest.hang_up()
    relay.stay_up(hours=71.99)
    assert relay.hub.rooms == {} and relay.store.record(host.stored.room).kind == "slow"
    relay.stay_up(hours=0.02)
    assert relay.hub.rooms == {} and relay.store.record(host.stored.room).kind == "finished"
    assert (guest.connect().state.winner, guest.state.cut_short) == (1, "time")


@pytest.mark.parametrize("mishap", ["killed", "asleep", "asleep with the table in memory"])
def test_days_for_which_the_relay_was_down_cost_nobody_anything_and_give_nobody_any(relay, mishap):
    players = apart(relay)
    mover = waited_for(relay, players)
    relay.stay_up(hours=48)
    if mishap.endswith("memory"):
        mover.connect()
    relay.now += 10 * DAY
    if mishap == "killed":
        relay.kill()
    relay.run(30)
    relay.stay_up(hours=23.9)
    assert log_of(relay, mover).playing
    relay.stay_up(hours=0.2)
    assert log_of(relay, mover).state.cut_short == "time"


@pytest.mark.parametrize(("who_looks", "days_kept"), [((0, 1), 11), ((0,), 30), ((), 30)])
def test_a_result_is_kept_until_a_day_after_both_have_seen_it_and_a_month_at_most(relay, who_looks, days_kept):
    players = apart(relay)
    relay.stay_up(hours=72.01)
    relay.stay_up(hours=10 * 24)
    for seat in who_looks:
        players[seat].connect().hang_up()
    relay.stay_up(hours=(days_kept - 10) * 24 - 1)
    assert relay.store.count_rooms() == 1
    relay.stay_up(hours=2)
    assert relay.store.count_rooms() == 0


def test_a_slow_invitation_lasts_a_week_and_one_made_live_a_day_from_then(relay):
    slow, changed = relay.host(SLOW), relay.host(SLOW)
    relay.stay_up(hours=5 * 24)
    changed.client.propose(Terms())
    settle(changed)
    for hours, kept in ((23, 2), (2, 1), (22, 1), (2, 0)):
        relay.stay_up(hours=hours)
        assert relay.store.count_rooms() == kept
    assert slow.connect().client.trouble == "no-room"


def test_a_client_of_protocol_2_is_told_to_update_and_never_sent_slow_terms(relay):
    hello = {"type": "hello", "version": 2, "token": "0" * 64}
    assert Socket(relay, relay.host(SLOW).stored.room).ask(hello)["code"] == "version"
    opening = {"open": {"terms": {"length": 1, "clock": "1-day"}, "commit": "0" * 64}}
    assert Socket(relay, "a" * 24).ask(hello | opening)["code"] == "version"
    host = relay.host()
    old = Socket(relay, host.stored.room)
    old.ask(hello)
    host.client.propose(SLOW)
    settle(host)
    assert json.loads(old.inbox[-1])["code"] == "version" and not any("3-days" in text for text in old.inbox)


def test_slow_terms_for_the_rematch_wait_for_the_end_of_a_live_match(relay):
    host, guest = players = relay.table()
    host.client.propose(SLOW)
    settle(*players)
    assert "3-days" not in encode(guest.client.entries)
    for decisions in (
        [(guest, {"type": "resign", "what": "match"})],
        [(each, {"type": "rematch"}) for each in players],
    ):
        assert all(player.client.decide(decision) for player, decision in decisions)
        settle(*players)
    assert guest.client.log.is_slow and guest.client.clock.is_running
