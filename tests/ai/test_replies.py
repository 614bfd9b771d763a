import pytest

from game.ai.boards import board_of, position_of
from game.ai.replies import replies_for
from game.rules import ROLLS, STANDARD, VARIANTS, Refusal, legal_plays
from tests.ai.positions import random_game, terms_of, varied_positions


def assert_agrees_with_the_rule_book(variant, positions):
    for position in positions:
        board = board_of(position)
        for roll, found in zip(ROLLS, replies_for(variant)(board), strict=True):
            wanted = [board_of(play.result) for play in legal_plays(position, roll, variant)] or [board]
            assert sorted(found) == sorted(wanted), (position, roll)


@pytest.mark.parametrize("name", ["standard", "snake", "hypergammon", "caucasian", "plakoto", "long-nardy", "fevga"])
def test_the_search_finds_exactly_the_rule_books_plays(name):
    assert_agrees_with_the_rule_book(VARIANTS[name], varied_positions(name))


def test_a_new_variant_is_searched_by_its_own_rules():
    no_sixes = STANDARD._replace(ban=lambda before, steps, now: Refusal.BLOCKED if steps[-1].die == 6 else None)
    assert_agrees_with_the_rule_book(no_sixes, varied_positions("standard")[:2])


def test_a_board_keeps_its_pins():
    positions = [now.position for now in random_game(5, terms_of("plakoto"))]
    assert any(position.my_pinned for position in positions)
    assert [position_of(board_of(position)) for position in positions] == positions
