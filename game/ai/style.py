"""Which of the ranked plays a level makes: weak ones err as people do, and none dawdles in a decided race."""

import zlib
from collections.abc import Callable
from random import Random

from game.ai.answers import CubeAction, CubeEquities, RankedPlay
from game.ai.bearoff import Bearoff
from game.ai.boards import board_of
from game.ai.levels import Level
from game.ai.stakes import stakes_of
from game.rules import BAR, HOME, MONEY, Position, Situation, opposite, rearmost

_DECIDED = 0.002  # A chance, or a difference in equity, too small to play for.
_CASHED = -1.0  # The equity of passing a double.
_CUBE_NOISE = 1.5  # People are worse with the cube than with the checkers.
_FREE_DOUBLE = 0.03  # When any loss ends the match, waiting only looks as good as doubling.


def pick_play(
    ranked: list[RankedPlay], situation: Situation, level: Level, bearoff: Callable[[], Bearoff]
) -> RankedPlay:
    best, variant = ranked[0], situation.terms.variant
    is_decided = min(best.chances.win, best.chances.lose) < _DECIDED
    if is_decided and not variant.in_contact(situation.position) and not situation.terms.giveaway:
        as_good = [each for each in ranked if each.equity >= best.equity - _DECIDED / 2]
        return min(as_good, key=lambda each: _work_left(each.play.result.mine, bearoff))
    if not level.noise or situation.ending(best.play.result):
        return best
    rng, stakes = _dice_free_noise(situation), stakes_of(situation)

    def loss(each: RankedPlay) -> float:
        """After a play that lets the other side cash, a person may well play on. So it still matters which."""
        if each.equity != _CASHED:
            return best.equity - each.equity
        with_play, with_best = (stakes.equity(stakes.played_out(play.chances)) for play in (each, best))
        return max(best.equity - each.equity, with_best - with_play)

    def opinion(each: RankedPlay) -> float:
        blots = 0 if variant.holding == 1 else _blots(each.play.result)
        return rng.gauss(0, level.noise) - loss(each) - level.timidity * blots

    return max((each for each in ranked if loss(each) <= level.worst), key=opinion)


def pick_cube_action(equities: CubeEquities, situation: Situation, level: Level) -> CubeAction:
    """A weak level misjudges how good the position is when doubled, and may double a little early or late."""
    rng = _dice_free_noise(situation)
    misjudged, hasty = (max(-level.worst, min(rng.gauss(0, level.noise), level.worst)) for _ in range(2))
    eagerness = hasty / 2 if equities.chances.win > 0.5 else 0.0
    if situation.terms.length != MONEY and situation.their_score + situation.cube.value >= situation.terms.length:
        eagerness = 0.0 if equities.is_too_good else _FREE_DOUBLE
    double = equities._replace(no_double=equities.no_double - eagerness).action.double
    return CubeAction(situation.cube_matters and double, equities.take + _CUBE_NOISE * misjudged < equities.passed)


def _dice_free_noise(situation: Situation) -> Random:
    """Seeded by what is on the board, so that a reload cannot change a reply."""
    return Random(zlib.crc32(board_of(situation.position) + bytes(sorted(situation.roll or ()))))


def _blots(position: Position) -> int:
    return position.mine[opposite(rearmost(position.theirs)) + 1 : BAR].count(1)


def _work_left(side: bytes, bearoff: Callable[[], Bearoff]) -> tuple[int, int, float]:
    """Quarters of the board to cross, then pips to come home, then rolls to bear off."""
    outside = [(point - HOME, count) for point, count in enumerate(side) if point > HOME and count]
    crossings = sum(count * -(-pips // HOME) for pips, count in outside)
    return crossings, sum(pips * count for pips, count in outside), 0.0 if outside else bearoff().mean_rolls(side)
