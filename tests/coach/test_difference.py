"""The fact that tells two plays apart."""

import random

import pytest

from game.coach.difference import Difference, Fact, difference
from game.coach.reasons import advantage
from game.coach.shots import caught, shots
from game.formats.match_files.written_plays import plays_meant, read_legs
from game.rules import ROLLS, STANDARD, VARIANTS, Roll, Situation, Terms, Turn, legal_plays
from game.table import Moved
from tests.playing import START, layout, random_record


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)])
def test_shots_at_a_lone_checker_are_those_in_the_books(distance, rolls):
    assert shots(layout({7 + distance: 1, 1: 2}, blots={7}), STANDARD) == rolls


@pytest.mark.parametrize("variant", ["standard", "plakoto"])
def test_shots_are_the_rolls_with_a_legal_play_that_hits(variant):
    variant = VARIANTS[variant]
    history = random_record(Terms(3, variant), seed=1).match.history()
    positions = [state.situation.position for state, event in history if isinstance(event, Moved)]
    for position in random.Random(1).sample(positions, 25):
        hitting = [
            roll
            for roll in ROLLS
            if any(caught(position, play.result) for play in legal_plays(position, roll, variant))
        ]
        assert shots(position.flipped(), variant) == sum(roll.ways for roll in hitting)


@pytest.mark.parametrize(
    ("position", "roll", "played", "best", "expected"),
    [
        (START, (3, 1), "24/20", "8/5 6/5", Difference(Fact.MAKES_POINT, 0, 2, 5)),
        (layout({13: 3, 6: 2}, {24: 2}, blots={9}), (3, 1), "13/10 13/12", "13/9*", Difference(Fact.HITS, 0, 1)),
        (
            layout({20: 2, 13: 4}, closed={12}),
            (2, 2),
            "20/18(2) 13/11(2)",
            "13/9(2)",
            Difference(Fact.KEEPS_POINT, 0, 2, 20),
        ),
        (layout({6: 2, 2: 2, 1: 2}), (2, 1), "6/3", "2/off 1/off", Difference(Fact.BEARS_OFF, 0, 2)),
        (layout({8: 1, 7: 1, 6: 3}), (2, 1), "6/3", "8/6 7/6", Difference(Fact.BRINGS_HOME, 2, 0)),
        (layout({10: 1, 9: 1, 8: 3}, {24: 1}), (2, 1), "10/9 8/6", "10/8 9/8", Difference(Fact.SHOTS, 15, 0)),
    ],
)
def test_the_weightiest_true_fact_is_chosen(position, roll, played, best, expected):
    turn = Turn.begin(position, Roll(*roll))
    plays = [plays_meant(turn, read_legs(text))[0] for text in (played, best)]
    assert difference(Situation(position), *plays) == expected


def test_in_giveaway_only_the_move_is_named():
    turn = Turn.begin(START, Roll(3, 1))
    plays = [plays_meant(turn, read_legs(text))[0] for text in ("24/20", "8/5 6/5")]
    assert difference(Situation(START, terms=Terms(giveaway=True)), *plays) == Difference(Fact.MOVES, 0, 2, 5)


@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "played", "best", "expected"),
    [
        ({24: 13, 18: 1, 16: 1}, {24: 15}, (2, 1), "18/15", "24/22 16/15", Difference(Fact.LEAVES_HEAD, 13, 12)),
        ({20: 13, 13: 2}, {24: 15}, (5, 1), "20/14", "13/8 20/19", Difference(Fact.TAKES_POINT, 0, 1, 8)),
        ({13: 11, 10: 1, 9: 1, 8: 1, 5: 1}, {24: 15}, (2, 1), "5/2", "13/11 5/4", Difference(Fact.PRIME, 3, 4)),
        ({20: 13, 14: 1, 9: 1}, {24: 15}, (3, 2), "9/4", "14/11 20/18", Difference(Fact.BLOCKS, 6, 4)),
        ({8: 1, 7: 1, 6: 13}, {12: 15}, (2, 1), "6/3", "8/6 7/6", Difference(Fact.BRINGS_HOME, 2, 0)),
    ],
)
def test_in_a_one_way_game_the_facts_are_about_blocking(mine, theirs, roll, played, best, expected):
    nardy, position = VARIANTS["long-nardy"], layout(mine, theirs)
    plays = [plays_meant(Turn.begin(position, Roll(*roll), nardy), read_legs(text))[0] for text in (played, best)]
    assert difference(Situation(position, terms=Terms(3, nardy)), *plays) == expected
    assert advantage(plays[1], expected, pins=False).startswith("It ")
