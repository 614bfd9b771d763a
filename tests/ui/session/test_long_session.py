"""A long session is saved in parts."""

import json

import pytest

from game.formats.saved.storage import Storage
from game.rules import MONEY, Terms
from game.table import Resign
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from tests.ui.session.tables import MemoryShelf

MATCH = "sheshbesh.match"


def play_on(matches, games):
    driver = matches.session.driver
    for _ in range(games):
        driver.send(Resign(0))
        matches.keep()
        driver.next_game()
        matches.keep()


@pytest.fixture
def shelf():
    return MemoryShelf()


@pytest.fixture
def matches(shelf):
    matches = OpenMatches(Storage(shelf))
    matches.start(LocalDriver.new(Terms(MONEY), None))
    play_on(matches, 160)
    return matches


def reloaded(shelf):
    matches = OpenMatches(Storage(shelf))
    matches.resume()
    return matches


def test_a_tap_saves_only_the_game_in_play_and_all_comes_back(shelf, matches):
    assert len(shelf[MATCH]) < 2000 and json.loads(shelf[MATCH])["version"] == 2
    again = reloaded(shelf)
    assert (again.session.match, again.session.driver.seals) == (matches.session.match, matches.session.driver.seals)
    play_on(again, 2)
    assert reloaded(shelf).session.match == again.session.match


def test_with_no_room_for_a_part_the_last_whole_save_still_opens_and_catches_up_later(shelf, matches):
    before, shelf.room = matches.session.match, 0
    play_on(matches, 2)
    assert OpenMatches(Storage(shelf)).session.match == before
    shelf.room = 10**9
    play_on(matches, 1)
    assert reloaded(shelf).session.match == matches.session.match


def test_a_new_match_leaves_no_parts_behind(shelf, matches):
    again = reloaded(shelf)
    again.start(LocalDriver.new(Terms(), None))
    again.keep()
    assert list(shelf) == [MATCH] and json.loads(shelf[MATCH])["version"] == 1


def test_a_save_that_lacks_a_part_is_set_aside_with_the_others_kept(shelf, matches):
    del shelf[f"{MATCH}.{matches.session.driver.id}.1"]
    kept = set(shelf) - {MATCH}
    again = reloaded(shelf)
    assert again.session is None and "damaged" in again.storage.warning
    again.start(LocalDriver.new(Terms(), None))
    again.keep()
    assert kept < set(shelf)
