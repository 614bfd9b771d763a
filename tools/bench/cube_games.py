"""Paired games with the cube, at random scores of a match to 7, with the luck taken out."""

from random import Random
from typing import Protocol

from game.ai.answers import CubeAction
from game.ai.evaluator import chances_of
from game.ai.stakes import stakes_of
from game.cli.kernel import load_computer
from game.rules import Position, Roll, Situation, Terms
from game.rules.roll import FACES

_TERMS = Terms(7, cube=True, koks=True)


class Side(Protocol):
    def play(self, situation: Situation) -> Position: ...
    def cube(self, situation: Situation) -> CubeAction: ...


def play_pair(ours: Side, theirs: Side, seed: int) -> tuple[float, float]:
    """Our mean equity in two games on the same dice with the seats swapped: as it fell, and without the luck."""
    (first, first_luck), (second, second_luck) = _game(ours, theirs, seed), _game(theirs, ours, seed)
    return (first - second) / 2, (first - first_luck - second + second_luck) / 2


def _start(rng: Random) -> Situation:
    mine, theirs = rng.randrange(_TERMS.length), rng.randrange(_TERMS.length)
    is_crawford = [mine, theirs].count(_TERMS.length - 1) == 1 and rng.random() < 0.5
    start, opening = _TERMS.variant.layout(1, rng.randrange), Roll(*rng.sample(FACES, 2))
    return Situation(start, opening, _TERMS, my_score=mine, their_score=theirs, crawford=is_crawford, started=True)


def _game(starter: Side, other: Side, seed: int) -> tuple[float, float]:
    """The starter's result and luck, on the scale where a single win with the cube on 1 is +1."""
    rng = Random(seed)
    now, luck = _start(rng), 0.0
    at_the_start = stakes_of(now)
    while True:
        mover, waiter, sign = (starter, other, 1) if now.started else (other, starter, -1)
        if now.cube_matters and mover.cube(now).double:
            if not waiter.cube(now).take:
                worth = stakes_of(now).win
                break
            now = now._replace(cube=now.cube.taken())
        now = now._replace(roll=now.roll or Roll(*rng.choices(FACES, k=2)))
        stakes = stakes_of(now)
        luck += sign * load_computer().luck(now) * (stakes.win - stakes.loss)
        result = mover.play(now)
        if ending := now.ending(result):
            worth = stakes.played_out(chances_of(ending))
            break
        now = now.after(result)
    return at_the_start.equity(sign * worth), luck / (at_the_start.win - at_the_start.loss)
