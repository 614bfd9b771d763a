"""Which sound goes with what."""

import pytest

from game.rules import BAR, How, Position, side
from game.table import Doubled, GameEnded, MatchEnded
from game.ui.board import sounds
from game.ui.board.scene import Scene


def scene(mine, theirs, *pins):
    return Scene(Position(side(mine), side(theirs), *map(frozenset, pins)))


@pytest.mark.parametrize(
    ("before", "after", "sound"),
    [
        (scene({8: 1}, {20: 1}), scene({7: 1}, {20: 1}), sounds.CHECKER),
        (scene({8: 1}, {20: 1}), scene({5: 1}, {BAR: 1}), sounds.HIT),
        (scene({20: 1}, {BAR: 1}), scene({BAR: 1}, {5: 1}), sounds.HIT),
        (scene({8: 1}, {20: 1}), scene({5: 1}, {20: 1}, [], [20]), sounds.HIT),
        (scene({22: 1}, {20: 1}), scene({BAR: 1}, {20: 1}), sounds.CHECKER),
        (scene({2: 2}, {2: 1}), scene({2: 1}, {2: 1}), sounds.BORNE_OFF),
    ],
)
def test_a_step_a_hit_a_pin_and_a_checker_borne_off(before, after, sound):
    assert sounds.of_move(before, after) == sound


def test_only_the_winner_hears_a_win():
    game, match = GameEnded(1, 1, How.SINGLE), MatchEnded(1)
    assert [sounds.of_event(event, (1,)) for event in (game, match)] == [sounds.WON, sounds.MATCH_WON]
    assert [sounds.of_event(event, (0,)) for event in (game, match, Doubled(1))] == [sounds.LOST, (), sounds.CUBE]
