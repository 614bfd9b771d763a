from collections import Counter

import pytest

from game.ai.levels import GLANCE
from game.cli.kernel import load_computer
from game.coach import Decision, Kind
from game.coach.judge import explained, judge_choice
from game.coach.puzzles import ALL, FIRST_ROLLS, SCORE, TAKE_POINTS, read_shipped
from game.coach.themes import Theme, play_theme
from game.coach.verdicts import THRESHOLDS, Mark
from game.rules import VARIANTS, Roll, Situation, Terms
from game.ui.analysis.reason_words import sentences
from tests.ui.session.tables import START, position
from tools.puzzles import DIFFICULTIES, FILE, OPENINGS, THEMES, answers

SHIPPED = read_shipped(FILE.read_text())
HOME = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2}


@pytest.mark.parametrize(
    ("mine", "theirs", "theme"),
    [
        (START, START, Theme.MIDDLE),
        ({24: 2, 13: 3, 8: 2, 6: 3, 5: 2, 3: 3}, {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, Theme.BLITZ),
        ({24: 2, 13: 3, 8: 2, 7: 2, 6: 3, 5: 3}, START, Theme.PRIMING),
        ({20: 2, 13: 3, 8: 3, 6: 5, 4: 2}, {13: 4, 8: 4, 6: 4, 4: 3}, Theme.HOLDING),
        ({24: 2, 22: 3, 13: 3, 8: 3, 6: 4}, {9: 2, 8: 3, 6: 4, 5: 3, 4: 3}, Theme.BACKGAME),
        (HOME | {9: 2}, HOME, Theme.RACE),
        (HOME, HOME | {9: 2}, Theme.BEAROFF),
    ],
)
def test_a_position_has_the_theme_that_a_player_would_give_it(mine, theirs, theme):
    assert play_theme(Decision(Kind.PLAY, Situation(position(mine, theirs), Roll(3, 1)))) == theme


def test_in_a_one_way_game_single_checkers_make_a_prime_and_nothing_is_a_backgame():
    def theme(mine, theirs):
        situation = Situation(position(mine, theirs), Roll(3, 1), Terms(variant=VARIANTS["long-nardy"]))
        return play_theme(Decision(Kind.PLAY, situation))

    assert theme({24: 11, 23: 2, 22: 2}, {24: 1, 2: 14}) == Theme.MIDDLE
    assert theme({24: 10, 19: 1, 18: 1, 17: 1, 16: 1, 15: 1}, {24: 15}) == Theme.PRIMING
    assert theme({11: 15}, {9: 15}) == Theme.RACE


def test_hundreds_of_different_puzzles_are_shipped_with_some_of_each_theme_and_difficulty():
    sets = Counter((each.theme, each.difficulty) for each in SHIPPED)
    assert sets.keys() == {(theme, each) for theme in THEMES for each in ([ALL] if theme in OPENINGS else DIFFICULTIES)}
    assert sets[FIRST_ROLLS, ALL] == 15
    assert min(sets.values()) >= 5
    assert len({each.id for each in SHIPPED}) == len(SHIPPED) >= 250
    assert all(each.puzzle.id == each.id for each in SHIPPED)


def test_puzzles_at_a_score_have_another_answer_for_money_and_take_points_have_both_answers():
    right = Counter()
    for kind, situation in [each.puzzle for each in SHIPPED if each.theme in (SCORE, TAKE_POINTS)][::3]:
        money = situation._replace(terms=situation.terms._replace(length=0), my_score=0, their_score=0, crawford=False)
        best = answers(Decision(kind, situation), 0)[0][0]
        right[best] += 1
        right["same"] += best == answers(Decision(kind, money), 0)[0][0]
    assert right["same"] <= 2 <= min(right[True], right[False])


def test_the_coach_says_what_the_score_does_in_each_puzzle_about_it():
    for puzzle in (each.puzzle for each in SHIPPED if each.theme == SCORE):
        verdict = explained(load_computer(), judge_choice(load_computer(), Decision(*puzzle)))
        assert "for money" in " ".join(sentences(verdict)).lower()


def test_the_computer_still_finds_one_right_answer_to_nearly_every_puzzle():
    """A better net may doubt a few. If it doubts many, run the tool again."""
    ranked = [answers(Decision(*each.puzzle), GLANCE) for each in SHIPPED[::15] if each.theme != FIRST_ROLLS]
    assert sum(best[1] - second[1] < THRESHOLDS[Mark.DOUBTFUL] for best, second, *_rest in ranked) <= len(ranked) / 5
