"""Positions for the computer's tests."""

from random import Random

from game.rules import MONEY, ROLLS, VARIANTS, Position, Roll, Situation, Terms, legal_plays, side

MONEY_TERMS = Terms(MONEY, koks=True)
START = {24: 2, 13: 5, 8: 3, 6: 5}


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


def terms_of(variant):
    return Terms(MONEY, VARIANTS[variant])
