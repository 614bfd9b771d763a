"""Mistakes from real play: the casual level plays itself, at random scores, and the coach judges it."""

import random
from itertools import count

from game.cli.kernel import load_computer
from game.coach import Decision, Kind
from game.coach.judge import judge_choice
from game.rules import MONEY, STANDARD, Roll, Situation, Terms

CUBE_ERRORS = 0.25  # A wider margin than any level's, since cube decisions are few.


def mistakes(seed, variant=STANDARD):
    """Marked verdicts without end."""
    chance, computer = random.Random(seed), load_computer()
    for _game in count():
        for decision in _game_of(computer, chance, _start(chance, variant)):
            if (verdict := judge_choice(computer, decision)).mark:
                yield verdict


def _start(chance, variant):
    position = variant.layout(1, chance.randrange)
    length = chance.choice([MONEY, 1, 3, 5, 5, 7, 7, 7])
    has_cube = length != 1 and chance.random() < 0.85
    terms = Terms(length, variant, cube=has_cube, koks=has_cube and variant.koks)
    scores = [chance.randrange(length or 1) for _side in range(2)]
    crawford = has_cube and scores.count(length - 1) == 1 and chance.random() < 0.5
    return Situation(position, None, terms, my_score=scores[0], their_score=scores[1], crawford=crawford)


def _game_of(computer, chance, situation):
    """Only the decisions that look wrong at a glance. A pass does not end it, so that there are late doubles too."""
    for turn in count():
        if turn and situation.cube_matters:
            cube = computer.judge_cube(situation, 0)
            doubles = cube.doubled - cube.no_double > chance.uniform(-CUBE_ERRORS, 2 * CUBE_ERRORS)
            takes = cube.take - cube.passed < chance.uniform(-2 * CUBE_ERRORS, 2 * CUBE_ERRORS)
            if doubles != cube.action.double:
                yield Decision(Kind.DOUBLE, situation, yes=doubles)
            if doubles and takes != cube.action.take:
                yield Decision(Kind.TAKE, situation, yes=takes)
            if doubles and takes:
                situation = situation._replace(cube=situation.cube.taken())
        situation = situation._replace(roll=Roll(chance.randint(1, 6), chance.randint(1, 6)))
        made = computer.choose_play(situation, "casual")
        if computer.rank_plays(situation, 0)[0].equity - made.equity > 0.03:
            yield Decision(Kind.PLAY, situation, made.play)
        if situation.ending(made.play.result):
            return
        situation = situation.after(made.play.result)
