"""The saved match, and the check of its seeds."""

import json
from pathlib import Path

import pytest

from game.dice import SeededDice
from game.formats.errors import FormatError
from game.formats.files import read_match
from game.formats.record import NewerVersionError, Record, SeedCommitment, write_record
from game.formats.saved.fairness import Checked, UnfairDiceError, check_seeds
from game.rules import VARIANTS, Roll, Terms
from game.table import Deal, Match, Phase, Throw
from tests.playing import random_record

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "match-1.json"


def test_a_match_saved_by_version_1_still_opens_and_checks():
    record = read_match(VERSION_1.read_bytes())
    assert (record.players, record.match.state.phase) == (("Ann", "Bob"), Phase.MATCH_OVER)
    assert check_seeds(record).games == record.match.state.game
    assert record.to_json() == json.loads(VERSION_1.read_text())


def test_a_newer_version_is_told_apart_from_damage():
    with pytest.raises(NewerVersionError, match="version 2: update"):
        Record.from_json(json.loads(VERSION_1.read_text()) | {"version": 2})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"format": "other"}', "not a saved Sheshbesh match"),
        (b'{"format":\n"sheshbesh-match",', "line 2: this is not valid JSON"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (VERSION_1.read_bytes() * 2, "second match"),
    ],
    ids=["other", "cut", "deep", "two"],
)
def test_other_json_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(data)


def test_the_seed_of_a_running_game_is_not_handed_out():
    record = random_record(Terms(), seed=1, commands=9)
    assert record.seals[0].seed not in write_record(record)
    assert check_seeds(record.public()) == Checked(games=0, rolls=0, sealed=True)


def test_the_first_roll_that_the_seed_does_not_give_is_named():
    record = random_record(Terms(), seed=1, commands=2)
    due = SeededDice(record.seals[0].seed).roll(0)
    loaded = record._replace(match=record.match.do(Throw(Roll(due.first % 6 + 1, due.second))))
    with pytest.raises(UnfairDiceError, match=rf"game 1, roll \d is .*, but the seed gives {due.first}-{due.second}"):
        check_seeds(loaded)


def test_a_layout_that_the_seed_does_not_give_is_noticed():
    match = Match.new(Terms(3, VARIANTS["randgammon-1"])).do(Deal(SeededDice("a").deal()))
    with pytest.raises(UnfairDiceError, match="does not start as its seed"):
        check_seeds(Record(match, seals=(SeedCommitment.of(SeededDice("b")),)))


@pytest.mark.parametrize(("seed", "cause"), [("00", "not the one that was committed"), (None, "was not shown")])
def test_a_seed_that_was_changed_or_held_back_is_noticed(seed, cause):
    record = read_match(VERSION_1.read_bytes())
    with pytest.raises(UnfairDiceError, match=f"game 1.*{cause}"):
        check_seeds(record._replace(seals=(record.seals[0]._replace(seed=seed), *record.seals[1:])))


def test_a_friend_tables_log_opens_as_its_last_match():
    log = VERSION_1.with_name("friend-log-1.json").read_bytes()
    match, players, *_ = read_match(log)
    assert list(players) == json.loads(log)["names"]
    assert match.state.game > 0
    assert Match.from_json(match.to_json()) == match
