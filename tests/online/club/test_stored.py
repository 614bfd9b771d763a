"""A club's links, what a browser keeps of it, and its stored log."""

import json
from pathlib import Path

import pytest

from game.formats.saved.storage import Storage
from game.formats.shapes import Unknown
from game.online.club import links
from game.online.club.client import Membership, Memberships
from game.online.club.entries import Entry
from game.online.club.links import Link
from game.online.club.log import Club
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.credentials import Credentials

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
        club.apply(Entry.from_json(entry))
    (cup,) = club.tournaments.values()
    ratings = {
        club.members[member].name: round(each.rating.value) for member, each in club.ladder.kinds["standard"].items()
    }
    assert cup.finished and club.members[cup.standings()[0].player].name == "Boris"
    assert ratings == VERSION_1["ratings"]


@pytest.mark.parametrize("later", [{"version": 99}, {"type": "picnic"}, {"colour": "red"}])
def test_an_entry_of_a_later_release_is_told_from_a_damaged_one(later):
    with pytest.raises(Unknown):
        Entry.from_json(VERSION_1["log"][0] | later)
