import pytest

from game.ai.boards import board_of, position_of
from game.ai.replies import replies
from game.rules import ROLLS, legal_plays
from tests.ai.positions import random_game, terms_of


@pytest.mark.parametrize(("variant", "seed"), [("standard", 1), ("standard", 2), ("snake", 3), ("hypergammon", 4)])
def test_the_search_finds_exactly_the_rule_books_plays(variant, seed):
    for now in random_game(seed, terms_of(variant)):
        board = board_of(now.position)
        for roll, found in zip(ROLLS, replies(board), strict=True):
            wanted = [board_of(play.result) for play in legal_plays(now.position, roll)] or [board]
            assert sorted(found) == sorted(wanted), (now.position, roll)


def test_a_board_keeps_its_pins():
    positions = [now.position for now in random_game(5, terms_of("plakoto"))]
    assert any(position.my_pinned for position in positions)
    assert [position_of(board_of(position)) for position in positions] == positions
