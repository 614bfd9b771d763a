"""A club's links, what a browser keeps of it, and its stored log."""

import json
from pathlib import Path

import pytest

from game.formats.saved.storage import Storage
from game.formats.shapes import Unknown
from game.online.club import links
from game.online.club.entries import Entry
from game.online.club.links import Link
from game.online.club.log import Club
from game.online.club.memberships import Membership, Memberships
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.credentials import Credentials
from tests.online.test_outbox import Shelf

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
    kept = Memberships(Storage(Shelf({"sheshbesh.clubs": json.dumps(VERSION_1["browser"])}))).by_home()
    seat = Credentials(ADDRESS, "e" * 32)
    assert kept == {ADDRESS[:12]: Membership(ADDRESS, SECRET, "Tuesdays", True, (seat,))}
    club = Club()
    for entry in VERSION_1["log"]:
        club.apply(Entry.from_json(entry))
    club.ladder.catch_up()
    (cup,) = club.tournaments.values()
    ratings = {
        club.roster[member].name: round(each.rating.value) for member, each in club.ladder.kinds["standard"].items()
    }
    assert cup.finished and club.roster[club.standings(cup)[0].player].name == "Boris"
    assert ratings == VERSION_1["ratings"]


@pytest.mark.parametrize("later", [{"version": 99}, {"type": "picnic"}, {"colour": "red"}])
def test_an_entry_of_a_later_release_is_told_from_a_damaged_one(later):
    with pytest.raises(Unknown):
        Entry.from_json(VERSION_1["log"][0] | later)


def test_a_released_club_keeps_its_members_ratings_and_places_under_the_new_rules():
    released, club = json.loads((Path(__file__).parents[2] / "fixtures/club-log-1-night.json").read_text()), Club()
    list(club.replay(map(Entry.from_json, released["log"])))
    club.ladder.catch_up()
    assert [each.name for each in club.roster.present.values()] == released["members"]
    ratings = {str(member): each.rating.value for member, each in club.ladder.kinds["standard"].items()}
    assert ratings == pytest.approx(released["ratings"])
    for number, cup in club.tournaments.items():
        assert list(map(list, club.standings(cup))) == released["standings"][str(number)]
        assert cup.players == released["seeding"][str(number)]
    club.apply(Entry({"type": "leave"}, 0, by=2))
    assert club.roster.named("Νikos").id == 1, "its look-alike's leaving does not free a name"


def test_a_tab_saves_only_what_it_changed_and_never_an_old_secret():
    stored, first = Memberships(Storage(Shelf())), Membership(ADDRESS, SECRET, "Tuesdays")
    stored.save(first._replace(link_kept=True))
    stored.save(first._replace(entered=True), was=first)
    assert list(stored.by_home().values()) == [first._replace(entered=True, link_kept=True)]
    stored.save(other := Membership(ADDRESS, "f" * 32))
    stored.save(first._replace(title="Fridays"), was=first)
    assert list(stored.by_home().values()) == [other]
