"""A match that was cut short says why."""

import pytest

from game.rules import MONEY, Terms
from game.table import Resigned, State
from game.ui.shell.names import final_score


@pytest.mark.parametrize(
    ("length", "score", "gave_up", "text"),
    [
        (3, (3, 1), None, "3 : 1"),
        (3, (0, 0), Resigned(1, whole_match=True), "by resignation"),
        (3, (1, 2), Resigned(1, whole_match=True, on_time=True), "1 : 2, on time"),
        (MONEY, (4, 2), Resigned(1, whole_match=True), "4 : 2"),
        (MONEY, (0, 0), Resigned(1, whole_match=True, on_time=True), "on time"),
    ],
)
def test_a_final_score(length, score, gave_up, text):
    state = State(Terms(length), score=score, gave_up=gave_up)
    assert final_score(state.score, state.cut_short).replace("\xa0", " ") == text
