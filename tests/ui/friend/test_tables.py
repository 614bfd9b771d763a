"""Choices among a browser's tables: which seat wins, which card shows, which get sockets, and which alert."""

from game.online.credentials import Credentials
from game.online.seats import Seat
from game.rules import ClockSpeed, Terms
from game.ui.friend import tables, words
from game.ui.friend.alerts import Alerts
from game.ui.session.view import view
from tests.relay.wired import settle
from tests.ui.friend.tabs import Tab, two_tabs


def seat(room, **fields):
    return Seat(Credentials(room, "1" * 32, 5, "a" * 64), 0, **fields)


def test_a_private_link_never_takes_a_seat_away_nor_moves_its_pin_back():
    held = seat("a")
    older, newer = (held.credentials._replace(length=length) for length in (4, 6))
    strangers = newer._replace(secret="2" * 32)
    assert [tables.own_seat(held, link) for link in (older, newer, strangers)] == [held[0], newer, held[0]]
    assert tables.own_seat(None, newer) is tables.own_seat(held._replace(stage="gone"), strangers) is None


def test_matches_that_are_on_get_sockets_first_and_a_finished_club_table_none():
    finished = [seat("club~table", stage="finished"), seat("over", stage="finished")]
    assert tables.worth_a_socket([*finished, seat("on")]) == ["on", "over"]
    many = [seat(str(number)) for number in range(tables.MOST_SOCKETS)]
    assert tables.worth_a_socket(finished + many) == [each.room for each in many]


def test_the_card_follows_a_table_from_its_invitation_to_its_first_throw(relay):
    host = Tab(relay, "a" * 24, Terms(), online=False)
    assert host.visit.card == "connecting"
    guest = Tab(relay, host.connect().room)
    assert (host.visit.card, guest.visit.card) == ("invite", "join")
    host.hang_up()
    guest.client.join()
    settle(guest)
    assert guest.visit.card == "away"
    settle(host.connect(), guest)
    assert (host.visit.card, guest.visit.card, Tab(relay, "b" * 24).visit.card) == (None, None, "trouble")


def test_a_table_alerts_once_while_out_of_sight_and_its_notice_goes_when_it_is_shown():
    alerts, waiting = Alerts(), seat("a", wanted_for="turn", friend="Nino", is_friend_here=True)
    assert alerts.follow([waiting], None, False) == [("a", "Nino is waiting for you")]
    assert alerts.follow([waiting], None, False) == [] and alerts.notice
    assert alerts.follow([waiting], "a", False) == [] and not alerts.notice
    assert Alerts().follow([waiting], "a", False) == [] != Alerts().follow([waiting], "a", True)


def test_a_slow_table_puts_no_notice_over_another_table():
    waiting = seat("a", wanted_for="turn", terms=Terms(clock=ClockSpeed.DAY))
    for on_show, has_notice in ((None, True), ("b", False)):
        alerts = Alerts()
        alerts.follow([waiting], on_show, False)
        assert bool(alerts.notice) == has_notice


def test_playing_again_goes_to_a_finished_table_before_one_that_is_on():
    running, finished = seat("on", pair="p", wanted_for="turn"), seat("over", pair="p", stage="finished")
    assert tables.table_with("p", [running, finished]) == finished


def test_a_slow_table_says_whose_move_it_is_and_how_the_last_game_ended(relay):
    tabs = two_tabs(relay, Terms(7, clock=ClockSpeed.DAY))
    assert words.seat_lines(tabs[1].visit.seat, relay.now)[1].startswith("Their move")
    tabs[0].session.resign(whole_match=False)
    settle(*tabs)
    starter, said = next(tab for tab in tabs if tab.client.seat == tab.state.actor), []
    for tab in sorted(tabs, key=lambda tab: tab is not starter) * 2:
        if tab.session.phase == "roll":
            tab.session.roll()
            settle(*tabs)
        said.append("the last game, for" in view(tab.session, tab.settings).status)
        tab.make_play()
        tab.session.done()
        settle(*tabs)
    assert said == [True, True, False, False]
