"""What the coach keeps out of, as any tab of the browser decides it."""

from game.rules import ClockSpeed, Terms, legal_plays
from game.ui.analysis.access import bars_everything, bars_position
from tests.relay.wired import play_until, settle
from tests.ui.friend.tabs import Tab, two_tabs


def test_a_live_match_bars_everything_in_every_tab_until_it_ends(relay):
    mover, other = two_tabs(relay)
    assert bars_everything(mover.session, mover.seats) and bars_everything(None, mover.seats)
    other.session.resign(whole_match=True)
    settle(other, mover)
    assert not bars_everything(mover.session, mover.seats)


def test_a_slow_match_bars_only_its_own_positions_and_only_while_it_is_on(relay):
    tab, other = tabs = two_tabs(relay, Terms(3, clock=ClockSpeed.DAY), auto_roll=False)
    start = tab.state.position
    assert bars_position(start, tab.seats) and not bars_everything(tab.session, tab.seats)
    play_until(tabs, lambda: tab.client.log.rolls == 3)
    earlier = tab.state.position
    play_until(tabs, lambda: tab.client.log.rolls == 5)
    now = tab.state.situation
    plays = [play.result for play in legal_plays(now.position, now.roll, now.terms.variant)]
    assert all(bars_position(each, tab.seats) for each in (earlier, now.position, now.position.flipped(), *plays))
    assert not bars_position(start, tab.seats)
    watcher = Tab(relay, tab.room)
    assert bars_everything(watcher.session, watcher.seats)
    other.session.resign(whole_match=True)
    settle(*tabs)
    assert not bars_position(now.position, tab.seats)
