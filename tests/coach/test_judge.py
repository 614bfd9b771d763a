"""Verdicts on decisions whose right answer every player knows."""

import pytest

from game.ai.answers import Chances
from game.ai.jobs import ComputerTurn
from game.ai.levels import GLANCE, ROLLED_OUT
from game.cli.kernel import load_computer
from game.coach import Decision, Kind, Mark, Verdict, decisions, summarise
from game.coach.judge import SCRUTINY, Judge, judge, judge_choice
from game.formats.xgid import read_xgid
from game.rules import BAR, ROLLS, VARIANTS, Roll, Situation, Terms
from game.table import Deal, Double, Match, Pass, Take, Throw
from tests.playing import START, layout, play, set_up

CUBE = Terms(7, cube=True, koks=True)


def last_verdict(match):
    return judge(load_computer(), decisions(match)[-1], GLANCE)


def opening(text, dice=(3, 1), terms=CUBE):
    return play(Match.new(terms).do(Deal(iter(dice))), text)


def test_every_turn_every_chance_to_double_and_every_answer_is_a_decision():
    match = play(opening("8/5 6/5").do(Double(1)).do(Take(0)), "8/4 6/4", (4, 2)).do(Throw(Roll(2, 1)))
    found = [(decision.kind, decision.seat, decision.yes) for decision in decisions(match)]
    assert found == [
        ("play", 0, False),
        ("double", 1, True),
        ("take", 0, True),
        ("play", 1, False),
        ("double", 0, False),
    ]


def test_the_best_play_loses_nothing():
    verdict = last_verdict(opening("8/5 6/5"))
    assert (verdict.loss, verdict.mark, verdict.counts, verdict.habits) == (0, None, True, ())
    assert 0.52 < verdict.wins_for(0) == 1 - verdict.wins_for(1) < 0.58


def test_a_blunder_is_marked_with_the_better_play_and_the_habit():
    verdict = last_verdict(opening("6/2"))
    assert verdict.mark == Mark.BLUNDER
    assert verdict.best.result == opening("8/5 6/5").state.position
    assert verdict.plays[-1].play.result == verdict.decision.play.result
    assert "misses-points" in verdict.habits


def test_a_forced_play_does_not_count():
    assert not last_verdict(play(set_up(layout({BAR: 1, 6: 14}, {6: 15}), (6, 5)), "bar/14")).counts


def test_a_play_in_a_decided_game_does_not_count():
    assert not last_verdict(play(set_up(layout({6: 5, 5: 5}, {1: 1}), (2, 1)), "6/3")).counts


def test_advice_lists_the_best_plays_in_order():
    verdict = judge_choice(load_computer(), Decision(Kind.PLAY, Situation(START, Roll(3, 1))), GLANCE)
    equities = [each.equity for each in verdict.plays]
    assert len(equities) == 5
    assert equities == sorted(equities, reverse=True)


def test_passing_an_opening_double_and_giving_it_are_blunders():
    doubled = opening("8/5 6/5").do(Double(1))
    assert last_verdict(doubled).mark == last_verdict(doubled.do(Pass(0))).mark == Mark.BLUNDER
    assert last_verdict(doubled.do(Take(0))).loss == 0


def test_an_obvious_roll_instead_of_a_double_does_not_count_but_a_missed_double_does():
    assert not last_verdict(opening("8/5 6/5").do(Throw(Roll(2, 1)))).counts
    missed = last_verdict(set_up(layout({5: 1, 1: 1}, {1: 1}), terms=CUBE).do(Throw(Roll(2, 1))))
    assert (missed.counts, missed.mark) == (True, Mark.BLUNDER)


def test_luck_averages_to_nothing_over_all_rolls():
    computer = load_computer()
    luck = {roll: judge(computer, Decision(Kind.PLAY, Situation(START, roll)), 0).luck for roll in ROLLS}
    assert sum(roll.ways * value for roll, value in luck.items()) == pytest.approx(0, abs=1e-6)
    assert luck[6, 6] > 0 > luck[2, 1]


def test_an_opening_rolls_luck_includes_winning_the_throw():
    verdict = last_verdict(opening("8/5 6/5"))
    assert verdict.luck == pytest.approx(verdict.plays[0].equity, abs=0.05)


def verdict_of(loss, seat=0, counts=True):
    return Verdict(Decision(Kind.PLAY, Situation(START), seat=seat), loss, counts, Chances(0.5))


def test_marks_start_at_4_8_and_16_hundredths():
    marks = [verdict_of(loss).mark for loss in (0.039, 0.04, 0.079, 0.08, 0.159, 0.16)]
    assert marks == [None, Mark.DOUBTFUL, Mark.DOUBTFUL, Mark.BAD, Mark.BAD, Mark.BLUNDER]


def test_pr_is_500_times_the_loss_over_the_decisions_that_count():
    verdicts = [verdict_of(0.1), verdict_of(0), verdict_of(0, counts=False), verdict_of(0, seat=1, counts=False)]
    assert summarise(verdicts, 0).pr == 25
    assert summarise(verdicts, 1).pr is None


def test_in_a_match_to_1_errors_weigh_half_as_much_again():
    decision = Decision(Kind.PLAY, Situation(START, terms=Terms(1)))
    assert summarise([verdict_of(0.1)._replace(decision=decision), verdict_of(0)], 0).pr == pytest.approx(37.5)


@pytest.mark.heavy
def test_the_deepest_look_ends_with_a_rollout_of_the_play_made_and_keeps_its_luck():
    decision = decisions(opening("13/9", (3, 1)))[-1]
    *_progress, verdict = Judge(decision, with_luck=True, deepest=True).answers(load_computer(), GLANCE)
    assert (verdict.plays[0].depth, verdict.mark) == (ROLLED_OUT, Mark.BLUNDER)
    assert verdict.luck > 0


def test_the_reasons_for_a_hint_are_about_the_play_that_was_hinted():
    situation = read_xgid("XGID=-bb-aaa-A--C-DaCabBaaaAaA-:0:0:1:44:0:0:0:3:0", VARIANTS["long-nardy"]).situation
    [hint] = ComputerTurn(situation, "master", 0, False).answers(load_computer(), SCRUTINY)
    [verdict] = Judge(Decision(Kind.PLAY, situation), is_hint=True).answers(load_computer(), SCRUTINY)
    assert verdict.best.steps == hint.steps
