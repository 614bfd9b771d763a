"""A position at every score."""

import re

from game.cli.kernel import load_computer
from game.coach.position import Analyse
from game.formats.ids import read_position
from game.ui.position.scores import CRAWFORD, AtEveryScore, at_score, has_scores, is_same_question, needs_of, score_grid
from game.ui.position.setup import Setup

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:3:6"
# The last roll: 19 of 36 win.
LAST_ROLL = "XGID=--A--A------------------a-:0:0:{turn}:{dice}:0:0:0:{length}:6"


def answered(xgid, known=()):
    setup, answers = Setup.of(read_position(xgid)), {}
    for found in AtEveryScore(setup, dict(known)).answers(load_computer(), 0):
        answers |= found
    return setup, answers


def cells(setup, answers):
    buttons = re.findall(r'<button value="(\d+) (\d+)".*?><span>(.*?)</span>', score_grid(setup, answers))
    return {(int(mine), int(theirs)): code for mine, theirs, code in buttons}


def test_each_cell_is_what_the_analysis_says_at_that_score():
    setup, answers = answered(OPENING)
    assert len(answers) == 4 * 4 - 3
    for needs, answer in answers.items():
        there = at_score(setup, needs)
        assert needs_of(there) == needs and is_same_question(there, setup)
        assert answer.is_searched
        assert answer.play == load_computer().rank_plays(there.situation, at_least=5)[0].play
    assert answers[3, CRAWFORD].play != answers[CRAWFORD, 3].play or answers[2, CRAWFORD].play != answers[1, 1].play
    assert answers[3, CRAWFORD].cube is answers[1, 3].cube is None
    assert all(answers[away, 1].cube.action.double for away in (2, 3))  # After Crawford, the trailer doubles at once.


def test_the_cube_action_changes_with_the_score():
    setup, answers = answered(LAST_ROLL.format(turn=1, dice="00", length=5))
    shown = cells(setup, answers)
    assert (shown[5, 5], shown[2, 5], shown[5, 2]) == ("D/T", "D/T", "ND")  # At 5 to 2, a double risks 16% to gain 7%.
    assert not any(mine == 1 for mine, _theirs in shown)
    *_, analysis = Analyse(at_score(setup, (2, 5)).question).answers(load_computer(), 0)
    assert analysis.verdict.cube.action == answers[2, 5].cube.action


def test_money_play_is_shown_as_a_match_to_7_and_a_pending_double_as_take_or_pass():
    setup, answers = answered(LAST_ROLL.format(turn=1, dice="D", length=0))
    assert max(answers) == (7, 7)
    assert cells(setup, answers)[7, 7] == "T"


def test_what_was_searched_is_not_asked_again():
    _setup, answers = answered(LAST_ROLL.format(turn=1, dice="00", length=2), {(2, 2): True, (2, 1): False}.items())
    assert set(answers) == {(1, 1), (1, 2), (2, 1)}


def test_with_no_dice_and_no_cube_there_is_nothing_to_ask():
    assert not has_scores(Setup.of(read_position(OPENING.replace(":43:", ":00:")[:-1] + "0")))
