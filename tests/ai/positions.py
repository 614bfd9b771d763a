"""Positions for the computer's tests."""

from functools import cache
from random import Random

from game.rules import MONEY, ROLLS, VARIANTS, Position, Roll, Situation, Terms, legal_plays, side

MONEY_TERMS = Terms(MONEY, koks=True)
START = {24: 2, 13: 5, 8: 3, 6: 5}
BANS = {
    "caucasian": [({8: 3, 6: 5, 5: 1, 4: 2, 2: 4}, {22: 1, 24: 1, 6: 13}), ({6: 2, 5: 1, 2: 2}, {21: 1, 22: 1})],
    "long-nardy": [
        ({24: 8, 23: 2, 22: 1, 21: 2, 19: 1, 18: 1}, {24: 13, 20: 1, 15: 1}),
        ({24: 7, 15: 2, 14: 1, 13: 1, 11: 1, 10: 1, 9: 1, 8: 1}, {24: 15}),
        ({24: 8, 23: 2, 22: 1, 21: 2, 19: 1, 18: 1}, {24: 13, 20: 1, 2: 1}),
        ({24: 7, 4: 2, 3: 1, 2: 2, 1: 1, 23: 1, 21: 1}, {24: 13, 20: 2}),
        ({24: 8, 20: 2, 18: 1, 17: 1, 16: 1, 15: 1, 14: 1}, {24: 14, 7: 1}),
        ({24: 8, 20: 2, 19: 1, 17: 1, 16: 1, 15: 1, 14: 1}, {24: 14, 6: 1}),
        ({24: 2, 3: 13}, {20: 14, 2: 1}),
    ],
    "fevga": [
        ({24: 8, 23: 2, 22: 1, 21: 2, 19: 1, 5: 1}, {24: 13, 20: 1, 15: 1}),
        ({24: 7, 14: 2, 11: 2, 10: 1, 9: 1, 8: 1, 6: 1}, {24: 15}),
        ({11: 5, 10: 2, 9: 2, 8: 2, 7: 2, 6: 2}, {24: 15}),
        ({24: 14, 14: 1}, {24: 14, 21: 1}),
        ({24: 14, 12: 1}, {23: 8, 22: 7}),
        ({24: 10, 23: 1, 22: 1, 21: 1, 20: 1, 1: 1}, {6: 3, 5: 3, 4: 3, 3: 3, 2: 2, 1: 1}),
    ],
}


def situation(mine, theirs, roll=None, terms=MONEY_TERMS, **rest):
    return Situation(Position(side(mine), side(theirs)), roll and Roll(*roll), terms, **rest)


def random_game(seed, terms=MONEY_TERMS):
    """Every situation of a game in which both sides play at random."""
    rng = Random(seed)
    now = Situation(terms.variant.layout(1, rng.randrange), terms=terms)
    while True:
        now = now._replace(roll=rng.choice(ROLLS))
        yield now
        plays = legal_plays(now.position, now.roll, terms.variant)
        result = rng.choice(plays).result if plays else now.position
        if now.ending(result):
            return
        now = now.after(result)


@cache
def varied_positions(variant):
    """From a random game, and where the variant's bans bite."""
    positions = [now.position for now in random_game(1, terms_of(variant))]
    return (
        positions[:6] + positions[6::5] + [Position(side(mine), side(theirs)) for mine, theirs in BANS.get(variant, ())]
    )


def terms_of(variant):
    return Terms(MONEY, VARIANTS[variant])
