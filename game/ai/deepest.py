"""The deepest analysis: a short rollout of the close plays, or of the cube. It reports after each round of trials."""

from collections.abc import Iterator

from game.ai.answers import CubeEquities, RankedPlay
from game.ai.evaluator import Evaluator
from game.ai.levels import ROLLED_OUT
from game.ai.ranking import best_first, left_behind
from game.ai.rollout import THROWS, Rollout, RolloutTally
from game.ai.rollout_trials import play_trial
from game.ai.stakes import stakes_of
from game.rules import Position, Situation

_TURNS = 6
_GAMES = 288  # For all the choices together: about two seconds in a browser.
_MARGIN, _MOST_PLAYS = 0.02, 4  # After a full search, a play further behind is hardly ever the best.


def deepest_plays(
    situation: Situation, evaluator: Evaluator, ranked: list[RankedPlay], also: Position | None
) -> Iterator[list[RankedPlay]]:
    """`ranked` is from a full search. The play that leads to `also` is rolled out in any case."""
    close = [each for each in ranked[:_MOST_PLAYS] if each.equity > ranked[0].equity - _MARGIN]
    plays = tuple(dict.fromkeys(each.play for each in [*close, *(p for p in ranked if p.play.result == also)]))
    if len(plays) < 2:
        return
    for tally in _rounds(Rollout(situation, plays), evaluator):
        estimates = zip(plays, tally.estimates, strict=True)
        rolled = [RankedPlay(play, found.equity, found.chances, ROLLED_OUT) for play, found in estimates]
        yield best_first([*rolled, *left_behind(ranked, rolled)], stakes_of(situation))


def deepest_cube(situation: Situation, evaluator: Evaluator) -> Iterator[CubeEquities]:
    return (tally.cube for tally in _rounds(Rollout(situation), evaluator))


def _rounds(rollout: Rollout, evaluator: Evaluator) -> Iterator[RolloutTally]:
    """A round has each first roll once, so it knows all that a search of two rolls does, and samples the rest."""
    rounds = _GAMES // rollout.choices // THROWS
    rollout = rollout._replace(turns=_TURNS, most=rounds * THROWS, is_even=True)
    tally = RolloutTally(rollout)
    while not tally.is_done:
        numbers = range(tally.trials, tally.trials + THROWS)
        tally.add({number: play_trial(evaluator, rollout, number) for number in numbers})
        yield tally
