"""Rollouts, against endings that are solved exactly."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from game.ai.answers import Chances
from game.ai.nodes import ByFormula
from game.ai.rollout import FEWEST_TRIALS, QUICK_TURNS, Rollout, RolloutTally, TrialResult
from game.ai.rollout_trials import play_trial
from game.cli.kernel import load_computer
from game.cli.rollout import roll_out
from game.rules import MONEY, OFF, ROLLS, VARIANTS, Position, Roll, Situation, Terms, legal_plays
from tests.ai.positions import START, situation

CUBE = Terms(MONEY, cube=True, koks=True)


@cache
def results(mine):
    views = (legal_plays(Position(mine, bytes([14, 1, *[0] * 24])), roll) for roll in ROLLS)
    return [[play.result.mine for play in plays] for plays in views]


@cache
def exact_win(mine, theirs):
    """By the rule book alone, for the side on roll in a bear-off."""
    if theirs[OFF] == 15:
        return 0.0
    bests = (max(1 - exact_win(theirs, after) for after in afters) for afters in results(mine))
    return sum(roll.ways * best for roll, best in zip(ROLLS, bests, strict=True)) / 36


class Misjudging:
    """Ranks plays as the real evaluator does, but is far out in its chances, so that luck is left in the trials."""

    def __init__(self, real):
        self.is_race, self.likely_replies = real.is_race, cache(real.likely_replies)

        @cache
        def judged(board):
            [node] = real.nodes([board])
            return node if node.is_over else ByFormula(board, Chances(node.chances.win**1.6))

        self.nodes = lambda boards: list(map(judged, boards))


def tally_of(evaluator, rollout):
    tally = RolloutTally(rollout)
    tally.add({number: play_trial(evaluator, rollout, number) for number in range(rollout.most)})
    return tally


def test_the_intervals_cover_exactly_solved_endings_as_often_as_they_claim():
    endings = [
        situation({6: 1, 4: 1, 2: 1}, {5: 1, 3: 2}),
        situation({5: 2}, {4: 1, 3: 1}),
        situation({2: 3}, {3: 1, 1: 2}),
    ]
    evaluator, misses = Misjudging(load_computer().evaluator(endings[0].terms)), []
    for seed in range(150):
        ending = endings[seed % len(endings)]
        [estimate] = tally_of(evaluator, Rollout(ending, seed=seed, most=FEWEST_TRIALS)).estimates
        misses.append((estimate.equity - (2 * exact_win(*ending.position[:2]) - 1)) / estimate.error)
    assert 0.90 <= fmean(abs(miss) <= 1.96 for miss in misses) <= 0.99
    assert 0.58 <= fmean(abs(miss) <= 1 for miss in misses) <= 0.78  # Nor are they wider than they need be.
    assert abs(fmean(misses)) < 0.3


def test_with_the_luck_out_a_few_games_give_a_bear_off_exactly():
    ending = situation({6: 1, 4: 1, 2: 1}, {5: 1, 3: 2})
    [estimate] = roll_out(Rollout(ending, most=20)).estimates
    assert estimate.chances.win == pytest.approx(exact_win(*ending.position[:2]), abs=0.002)
    assert estimate.equity == pytest.approx(2 * estimate.chances.win - 1)


def test_the_cube_is_turned_within_a_rollout():
    """17 rolls bear off. After any other they have at least 75%, and cash with the cube."""
    tally = roll_out(Rollout(situation({4: 1, 3: 1}, {6: 1}, terms=CUBE), most=FEWEST_TRIALS))
    no_double, take = (each.equity for each in tally.estimates)
    assert (no_double, take) == pytest.approx(((17 - 19) / 36, 2 * (17 - 19) / 36), abs=0.001)


def test_each_play_gets_the_same_dice_and_a_clear_answer_stops_it():
    opening = situation(START, START, (3, 1))
    ranked = load_computer().rank_plays(opening, 0)
    best, poor = ranked[0].play, ranked[-1].play
    first, again, last = load_computer().play_trial(Rollout(opening, (best, best, poor), turns=QUICK_TURNS), 0)
    assert first == again != last
    tally = roll_out(Rollout(opening, (poor, best), turns=2))
    assert (tally.trials, tally.is_clear, tally.best) == (FEWEST_TRIALS, True, 1)
    assert tally.estimates[1].equity == pytest.approx(ranked[0].equity, abs=0.03)


def test_the_order_in_which_trials_come_in_changes_nothing():
    chance, rollout = Random(1), Rollout(situation(START, START, terms=CUBE), most=400)
    trials = {n: tuple(TrialResult(chance.gauss(mean, 0.3), Chances(0.7)) for mean in (0.6, 0.68)) for n in range(400)}
    in_order, shuffled = RolloutTally(rollout), RolloutTally(rollout)
    in_order.add(trials)
    for number in chance.sample(range(400), 400):
        shuffled.add({number: trials[number]})
    assert FEWEST_TRIALS < in_order.trials < 400
    assert (shuffled.trials, shuffled.estimates) == (in_order.trials, in_order.estimates)


def test_with_draws_the_side_that_did_not_start_has_its_last_turn():
    last = situation({1: 1}, {6: 1}, terms=Terms(MONEY, draws=True), started=True)
    assert roll_out(Rollout(last, most=4)).estimates[0].equity == pytest.approx(9 / 36)
    assert roll_out(Rollout(last._replace(started=False), most=4)).estimates[0].equity == pytest.approx(1)


@pytest.mark.parametrize("name", ["hypergammon", "sudden-death", "plakoto", "long-nardy"])
def test_any_game_can_be_rolled_out(name):
    variant = VARIANTS[name]
    start = Situation(variant.layout(1, Random(1).randrange), Roll(6, 5), Terms(5, variant, cube=True))
    [best, *_] = load_computer().rank_plays(start, 0)
    [outcome] = load_computer().play_trial(Rollout(start, (best.play,), turns=4), 0)
    assert outcome.equity == pytest.approx(best.equity, abs=0.4)
