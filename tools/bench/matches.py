"""Paired matches to 7 with the cube: master against GNU Backgammon at 2-ply."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from game.ai.answers import CubeAction
from game.ai.duel import Outcome, Pair, Player
from game.ai.stakes import stakes_of
from game.cli.duel import player
from game.cli.kernel import load_computer
from game.rules import Roll, Situation, Terms
from game.rules.roll import FACES
from tools.bench import Figure, gnubg
from tools.bench.sparring import on_every_core

_TERMS = Terms(7, cube=True, koks=True)
_INTERVAL = 0.015


class Side(NamedTuple):
    play: Player
    cube: Callable[[Situation], CubeAction]


def _game(sides: tuple[Side, Side], now: Situation, rng: Random) -> Outcome:
    """For the side that starts. Its luck is in worth: from -1 for the match lost to +1 for the match won."""
    now, luck = now._replace(roll=Roll(*rng.sample(FACES, 2)), started=True), 0.0
    while True:
        mover, other, sign = (*sides, 1) if now.started else (sides[1], sides[0], -1)
        if now.cube_matters and mover.cube(now).double:
            if not other.cube(now).take:
                return Outcome(sign * now.cube.value, luck)
            now = now._replace(cube=now.cube.taken())
        now = now._replace(roll=now.roll or Roll(*rng.choices(FACES, k=2)))
        stakes = stakes_of(now)
        luck += sign * load_computer().luck(now) * (stakes.win - stakes.loss) / 2
        result = mover.play(now)
        if ending := now.ending(result):
            return Outcome(sign * now.points(ending.how), luck)
        now = now.after(result)


def play_match(first: Side, second: Side, seed: int, terms: Terms = _TERMS) -> Outcome:
    """+1 if the first side wins, or else -1. Each game has dice of its own, so that paired matches stay in step."""
    mine = theirs = 0
    luck, crawford = 0.0, False
    for number in count():
        rng = Random(f"{seed} {number}")
        now = Situation(terms.variant.layout(1, rng.randrange), None, terms, crawford=crawford)
        now = now._replace(my_score=mine, their_score=theirs)
        if rng.random() < 0.5:
            game = _game((first, second), now, rng)
        else:
            game = _game((second, first), now.flipped(), rng).flipped()
        leading = max(mine, theirs)
        mine, theirs, luck = mine + max(game.points, 0), theirs + max(-game.points, 0), luck + game.luck
        if max(mine, theirs) >= terms.length:
            break
        crawford = leading < max(mine, theirs) == terms.length - 1
    return Outcome(1 if mine > theirs else -1, luck)


def spar(seeds: range) -> list[Pair]:
    ours = Side(player("master"), lambda situation: load_computer().choose_cube(situation, "master"))
    with gnubg.opponent(2) as opponent:
        theirs = Side(opponent, opponent.cube)
        return [(play_match(ours, theirs, seed), play_match(theirs, ours, seed).flipped()) for seed in seeds]


def run(quick: bool) -> Iterator[Figure]:
    gnubg.program()
    score = on_every_core(spar, 4 if quick else 200)
    won, interval = (1 + score.without_luck.mean) / 2, score.without_luck.interval / 2
    figure = f"{won:.1%} ± {interval:.1%} without luck, {score.won:.1%} of {score.games} matches won"
    yield Figure(
        "master against gnubg at 2-ply", figure, f"half, ± {_INTERVAL:.1%}", won >= 0.5 and interval <= _INTERVAL
    )
