"""A club's pages as markup, what their buttons do, and which clubs a tab stays connected to."""

import re
from html import unescape
from types import SimpleNamespace

import pytest

from game.online.club.client import Membership, new_address
from game.rules import Terms
from game.rules.terms import GAMES
from game.ui.club import pages, tournaments
from game.ui.club.pieces import ClubView, Screen
from game.ui.club.visits import Visits
from tests.online.club.clubs import FORMATS, Clubhouse


def tap(house, client, page, label):
    house.see(client, page)
    scene, name = ClubView(client, 0, Screen), page.partition("/")[0]
    markup = "".join((pages.frame(scene, name) | pages.PAGES[name](scene)).values())
    scene.actions[unescape(re.search(f'data-do="([^"]*)"[^>]*>{label}<', markup)[1])]()
    house.settle()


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
    stored = SimpleNamespace(by_home=lambda: {each.home: each for each in (idle, entered)}, save=print)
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
    cup = house.tournament(ayse, [*members, "Dina", "Emre"], format)
    boris.offer(Terms(1))
    cem.offer(Terms(1), 1)
    draws = {"play": pages.play, "members": pages.members, "member/2": pages.member, "tournaments": tournaments.listed}
    draws |= {f"ladder/{kind}": pages.ladder for kind in house.club.ladder.kinds}
    draws |= dict.fromkeys((f"tournament/{cup.id}", f"tournament/{cup.id}/1"), tournaments.page)
    for leavers in ([], cup.players):
        for player in leavers:
            house.lobby.write({"type": "enter", "tournament": cup.id, "member": player, "on": False}, 0, by=1)
        for page, draw in draws.items():
            house.see(ayse, page)
            scene = ClubView(ayse, 0, Screen)
            markup = "".join((pages.frame(scene, page) | draw(scene)).values())
            assert "&lt;script&gt;{0}{name}" in markup and "<script>" not in markup
    assert cup.finished
