"""Boards and matches for tests, written the way players talk."""

import random
from itertools import product

from game.dice import SeededDice
from game.formats.match_files.written_plays import plays_meant, read_legs
from game.formats.notation import notation
from game.formats.record import Record, SeedCommitment
from game.rules import STANDARD, VARIANTS, Position, Roll, Situation, Terms, legal_plays, opposite, side
from game.table import Deal, Double, Match, Move, Pass, Phase, Resign, SetUp, Take, Throw

START = STANDARD.layout(1, None)
OFFERED = [
    terms
    for variant, options in product(VARIANTS.values(), product((False, True), repeat=4))
    if not (terms := Terms(3, variant, *options)).conflict()
]


def layout(mine, theirs=None, closed=(), blots=(), checkers=15):
    """`theirs` is in their own numbering; `closed` and `blots` are their checkers on my points. The rest are off."""
    theirs = (theirs or {}) | {opposite(point): 2 for point in closed} | {opposite(point): 1 for point in blots}
    return Position(side(mine, checkers), side(theirs or {1: 1}, checkers))


def notations(position, roll, variant=STANDARD):
    return {notation(play.steps) for play in legal_plays(position, Roll(*roll), variant)}


def set_up(position, roll=None, terms=None, **situation):
    """A match with seat 0 on roll."""
    terms = terms or Terms(7)
    return Match.new(terms).do(SetUp(Situation(position, roll and Roll(*roll), terms, **situation), 0))


def play(match, text, roll=None):
    if roll:
        match = match.do(Throw(Roll(*roll)))
    return match.do(Move(match.state.turn, plays_meant(match.state.begin_turn(), read_legs(text))[0].steps))


def random_command(state, dice, chance, resigning):
    if state.phase in (Phase.NEW, Phase.GAME_OVER):
        return Deal(dice.deal())
    if chance.random() < resigning:
        return Resign(chance.randrange(2), whole_match=chance.random() < 0.2)
    if state.phase == Phase.DOUBLED:
        return chance.choice([Take, Take, Pass])(state.actor)
    if state.phase == Phase.ROLL:
        return Double(state.turn) if state.may_double and chance.random() < 0.02 else Throw(dice.roll(state.rolls))
    turn = state.begin_turn()
    while not turn.is_complete:
        turn = turn.then(chance.choice(turn.next_steps()))
    return Move(state.turn, turn.steps)


def random_record(terms, seed, commands=20_000, resigning=0.0, players=("Ann", "Bob")):
    """A match of random plays with seeded dice, stopped after so many commands."""
    chance = random.Random(seed)
    match, seals, dice = Match.new(terms), [], None
    for _ in range(commands):
        if match.state.phase == Phase.MATCH_OVER:
            break
        if match.state.phase in (Phase.NEW, Phase.GAME_OVER):
            dice = SeededDice(chance.randbytes(16).hex())
            seals.append(SeedCommitment.of(dice))
        match = match.do(random_command(match.state, dice, chance, resigning))
    return Record(match, players, tuple(seals))
