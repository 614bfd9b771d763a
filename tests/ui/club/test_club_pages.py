"""A club's pages as markup, what their buttons do, and which clubs a tab stays connected to."""

import re
from html import unescape
from types import SimpleNamespace
from typing import get_args

import pytest

from game.online.club.memberships import Membership, new_address
from game.online.club.protocol import Reason, explain
from game.rules import Terms
from game.rules.terms import GAMES
from game.ui.club import pages, tournaments
from game.ui.club.pieces import ClubView, Screen
from game.ui.club.visits import Visit, Visits
from tests.online.club.clubs import FORMATS, Clubhouse

SCREEN = type("Idle", (Screen,), {})()


def drawn(house, client, page):
    house.see(client, page)
    return draw(visit_of(client, page))


def visit_of(client, page):
    visit = Visit(client, lambda visit: None)
    visit.page = page
    return visit


def draw(visit):
    visit.feedback.take_outcomes()
    scene = ClubView(visit, SCREEN)
    return scene, pages.draw(scene)


def tap(house, client, page, label):
    scene, regions = drawn(house, client, page)
    scene.actions[unescape(re.search(f'data-do="([^"]*)"[^>]*>{label}<', "".join(regions.values()))[1])]()
    house.settle()


def test_a_command_shows_as_waiting_and_then_as_saved_or_refused_where_it_was_given():
    house = Clubhouse()
    ayse, _ = house.join("Ayşe", "Boris")
    house.see(ayse, "settings")
    house.disconnect(ayse)
    visit = visit_of(ayse, "settings")
    for command in ({"type": "team", "team": "Reds"}, {"type": "name", "name": "Boris"}, {"type": "chat", "text": " "}):
        ayse.send(command)
    _, regions = draw(visit)
    assert "Waiting for the server" in regions["club-status-team"]
    assert "1 change is waiting" in regions["club-unsettled"]
    house.connect(ayse)
    _, regions = draw(visit)
    assert "Saved." in regions["club-status-team"] and "Another member has" in regions["club-status-name"]
    assert "nothing in it" in regions["club-unsettled"]


def test_every_reason_has_its_own_words():
    assert [reason for reason in get_args(Reason) if explain(reason) == explain("not-allowed")] == []


def test_a_match_that_was_cut_short_says_why_in_lists_and_brackets_and_the_ladder_marks_ones_own_row():
    house = Clubhouse()
    ayse, boris, cem = players = house.join("Ayşe", "Boris", "Cem")
    cup = house.tournament(ayse, players)
    house.sit(boris, cem)
    house.win(boris, cut_short="time")
    for page, region in ((f"tournament/{cup.id}", "club-matches"), ("member/3", "club-member")):
        text = drawn(house, cem, page)[1][region].striptags()
        assert "on time" in text and not re.search(r"0\s:\s0|Boris0Cem", text)
    assert "Cem" in drawn(house, cem, "ladder")[1]["club-ladder"].partition("own-row")[2].partition("</tr>")[0]


def test_the_same_as_last_time_is_one_tap():
    house = Clubhouse()
    [ayse] = house.join("Ayşe")
    cup = house.tournament(ayse, ["A", "B", "C"], boards=True, consolation=True, lengths=[3, 5], season="Winter")
    tap(house, ayse, "tournaments", "The same as last time")
    assert [each.rules for each in house.club.tournaments.values()] == [cup.rules] * 2


@pytest.mark.parametrize(
    ("text", "lengths"), [("", []), ("3, 5 7", [3, 5, 7]), ("3-5", [3, 5]), ("0", None), ("x", None)]
)
def test_lengths_are_read_as_people_write_them(text, lengths):
    assert tournaments.read_lengths(text) == lengths


def test_a_pinned_notice_comes_first_and_a_player_reads_their_own_report_as_theirs():
    house = Clubhouse()
    ayse, boris = house.join("Ayşe", "Boris")
    house.do(ayse, "notice", text="Doors open at seven")
    cup = house.tournament(ayse, ["Ayşe", "Boris", "Cem"], boards=True)
    house.do(boris, "report", tournament=cup.id, round=1, winner=2, loser=3)
    _, regions = drawn(house, boris, "play")
    assert regions["club-running"].striptags().startswith("Doors open at seven")
    assert "Your report: you won" in regions["club-mine"]


def test_buttons_do_what_they_say():
    house = Clubhouse()
    ayse, boris = house.join("Ayşe", "Boris")
    tap(house, ayse, "member/2", "Mute")
    assert boris.me["muted"]
    ayse.offer(Terms(1))
    tap(house, boris, "play", "Play")
    assert len(ayse.me["tables"]) == 1


def test_only_a_club_that_is_on_show_or_may_call_keeps_its_socket():
    stopped, (idle, entered) = [], (Membership.new(new_address())._replace(entered=each) for each in (False, True))
    stored = SimpleNamespace(by_home=lambda: {each.home: each for each in (idle, entered)}, storage=None)
    visits = Visits(stored, lambda visit: SimpleNamespace(flush=list, stop=lambda: stopped.append(visit)))
    visits.resume()
    visits.show(visit := visits.find(idle.address))
    assert set(visits.by_home) == {idle.home, entered.home} and visit.client.membership == idle
    visits.show(None)
    assert (list(visits.by_home), stopped) == ([entered.home], [visit])


@pytest.mark.parametrize("format", FORMATS)
def test_a_players_text_stays_text_on_every_page_to_the_end_of_a_tournament_that_all_leave(format):
    house, text = Clubhouse(), "<script>{0}{name}"
    ayse, boris, cem = members = house.join(f"{text}1", f"{text}2", f"{text}3")
    for terms in [*GAMES.values(), Terms(0), Terms(giveaway=True)]:
        house.play(ayse, boris, terms)
    for kind, field in (("team", "team"), ("chat", "text"), ("notice", "text")):
        house.do(ayse, kind, **{field: text})
    cup = house.tournament(ayse, [*members, "Dina", "Emre"], format, boards=True, consolation=True, season=text)
    boris.offer(Terms(1))
    cem.offer(Terms(1), 1)
    draws = ["play", "members", "member/2", "tournaments", *(f"ladder/{kind}" for kind in house.club.ladder.kinds)]
    draws += [f"tournament/{cup.id}", f"tournament/{cup.id}/1", f"season/{cup.id}"]
    for leavers in ([], cup.players):
        for player in leavers:
            house.lobby.write({"type": "enter", "tournament": cup.id, "member": player, "on": False}, 0, by=1)
        for page in draws:
            markup = "".join(drawn(house, ayse, page)[1].values())
            assert "&lt;script&gt;{0}{name}" in markup and "<script>" not in markup
    assert cup.finished


@pytest.mark.parametrize("kind", FORMATS)
def test_a_tournaments_page_is_drawn_with_no_players_and_with_each_one_more_or_fewer(kind):
    house = Clubhouse()
    [ayse] = house.join("Ayşe")
    house.do(ayse, "tournament", title="Cup", format=kind, terms=Terms(1).to_json(), wait=5, boards=True)
    [cup] = house.club.tournaments
    steps = [("add", {"name": name}) for name in ("Boris", "Cem", "Dina", "Emre")]
    steps += [("start", {}), *(("enter", {"member": member, "on": False}) for member in (2, 3, 4))]
    for command, fields in steps:
        for page in (f"tournament/{cup}", f"tournament/{cup}/wall"):
            assert "Cup" in drawn(house, ayse, page)[1]["club-tournament"]
        assert house.do(ayse, command, tournament=cup, **fields) is None


def test_an_earlier_round_that_holds_a_swiss_up_is_named():
    house = Clubhouse()
    [ayse] = house.join("Ayşe")
    cup = house.tournament(ayse, ["Boris", "Cem", "Dina", "Emre"], "swiss", boards=True).id
    for first, second in (each.players for each in house.club.tournaments[cup].rounds[0]):
        house.do(ayse, "score", tournament=cup, round=1, winner=first, loser=second)
    assert "no result" not in drawn(house, ayse, f"tournament/{cup}")[1]["club-tournament"]
    house.do(ayse, "clear", tournament=cup, round=1, players=[first, second])
    assert "Round 1 has a match with no result" in drawn(house, ayse, f"tournament/{cup}")[1]["club-tournament"]
