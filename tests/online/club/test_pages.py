"""A club's links, what a browser keeps of it, its stored log, and its pages as markup."""

import json
from pathlib import Path

import pytest

from game.formats.saved.storage import Storage
from game.online.club import links
from game.online.club.client import Membership, Memberships
from game.online.club.links import Link
from game.online.club.log import Club
from game.online.club.protocol import FORMATS, LOUNGE_ADDRESS
from game.online.credentials import Credentials
from game.rules import Terms
from game.rules.terms import GAMES
from game.ui.club import pages, tournaments
from game.ui.club.pieces import ClubView
from tests.online.club.clubs import Clubhouse

ADDRESS, SECRET = "0123456789ab~" + "c" * 24, "d" * 32
VERSION_1 = json.loads((Path(__file__).parents[2] / "fixtures/club-log-1.json").read_text())


@pytest.mark.parametrize(
    "link", [Link(ADDRESS), Link(ADDRESS, "tournament/3/2"), Link(ADDRESS, "", SECRET), Link(LOUNGE_ADDRESS, "find")]
)
def test_a_link_is_read_back_as_a_chat_program_leaves_it(link):
    assert {links.read(text) for text in (str(link), f"{link}).", str(link).replace("~", "%7E"))} == {link}


@pytest.mark.parametrize("text", ["club", f"club={ADDRESS[:-1]}", f"club={ADDRESS}.{SECRET[1:]}", "lounge/<b>"])
def test_a_link_that_is_cut_short_is_not_read(text):
    assert links.read(text) is None


def test_what_version_1_stored_opens_whole():
    class Shelf(dict):
        set = dict.__setitem__

    kept = Memberships(Storage(Shelf({"sheshbesh.clubs": json.dumps(VERSION_1["browser"])}))).by_home()
    seat = Credentials(ADDRESS, "e" * 32)
    assert kept == {ADDRESS[:12]: Membership(ADDRESS, SECRET, "Tuesdays", True, (seat,))}
    club = Club()
    for entry in VERSION_1["log"]:
        club.apply(entry)
    (cup,) = club.tournaments.values()
    ratings = {
        club.members[member].name: round(each.rating.value) for member, each in club.ladder.kinds["standard"].items()
    }
    assert cup.finished and club.members[cup.standings()[0].player].name == "Boris"
    assert ratings == VERSION_1["ratings"]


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
            house.lobby.write({"type": "enter", "tournament": cup.id, "member": player, "on": False, "by": 1}, 0)
        for page, draw in draws.items():
            house.see(ayse, page)
            markup = "".join((pages.frame(ClubView(ayse, 0), page) | draw(ClubView(ayse, 0))).values())
            assert "&lt;script&gt;{0}{name}" in markup and "<script>" not in markup
    assert cup.finished
