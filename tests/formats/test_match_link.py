"""A whole match in a link."""

import random
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from game.formats.errors import FormatError
from game.formats.files import read_match
from game.formats.links.match import match_address, read_match_link
from game.formats.record import Comment, NewerVersionError
from tests.formats.test_export import CUBE, MISPLAYS, from_position
from tests.playing import OFFERED, random_record

FIXTURES = Path(__file__).parent.parent / "fixtures"
RECORD = random_record(CUBE, seed=1, commands=80)._replace(seals=(), comments=(Comment(2, "Ах!"),), title="Final")


@pytest.mark.parametrize(
    "record",
    [RECORD, from_position(1), read_match(MISPLAYS), *(random_record(each, 1, 200, 0.01) for each in OFFERED[::5])],
)
def test_a_link_gives_back_all_but_the_seeds(record):
    link = f"Look at this (https://example.org/#{match_address(record)}), move 12."
    assert read_match_link(link) == read_match(link.encode()) == record._replace(seals=())


def test_a_link_ends_in_a_letter_and_survives_markdown_round_it():
    for size in range(12):
        record = RECORD._replace(title="Final" + "!?"[size % 2] * size)
        address = match_address(record)
        assert address[-1].isalpha()
        assert all(read_match_link(f"{mark}https://example.org/#{address}{mark}") == record for mark in ("_", "__"))


def test_a_link_of_version_1_still_opens():
    assert read_match((FIXTURES / "match-link-1.txt").read_bytes()) == read_match(
        (FIXTURES / "club-night.mat").read_bytes()
    )


def test_a_link_that_is_cut_or_changed_is_refused_or_still_true():
    address, chance = match_address(RECORD), random.Random(1)
    for size in range(len("match="), len(address), 3):
        changed = address[:size] + chance.choice("AZaz") + address[size + 1 :]
        for text in (address[:size], changed):
            try:
                assert read_match_link(text) == RECORD
            except FormatError as error:
                assert "damaged or cut off" in str(error)


def test_a_later_link_says_to_update():
    with pytest.raises(NewerVersionError, match="update"):
        read_match_link("match=2.anything")


def test_the_limits_hold_both_ways():
    comments = tuple(Comment(0, random.Random(seed).randbytes(4000).hex()) for seed in range(9))
    with pytest.raises(FormatError, match="too long for a link"):
        match_address(RECORD._replace(comments=comments))
    with pytest.raises(FormatError, match="damaged"):
        read_match_link("match=1." + urlsafe_b64encode(zlib.compress(b" " * 20_000_000 + b"{}")).decode())
