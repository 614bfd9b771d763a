"""Self-played matches of mixed levels, reviewed by us and by GNU Backgammon at 2-ply."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from statistics import correlation, fmean
from typing import NamedTuple

from game.ai.levels import GLANCE, LEVELS
from game.cli.kernel import load_computer
from game.coach import Kind, Mark, decisions
from game.coach.judge import judge
from game.coach.verdicts import THRESHOLDS
from game.dice import SeededDice
from game.rules import Terms
from game.table import Command, Deal, Double, Doubled, Match, Move, Moved, Pass, Passed, Phase, State, Take, Throw, Took
from tools.bench import Figure, gnubg

MATCHES, QUICK_MATCHES = 20, 2
PAIRINGS = list(combinations(LEVELS, 2))


class Judged(NamedTuple):
    """What one decision lost, by each account."""

    seat: int
    ours: float
    theirs: float


class Compared(NamedTuple):
    judged: list[Judged]
    our_seconds: float
    their_seconds: float


def run(quick: bool) -> Iterator[Figure]:
    gnubg.program()
    with ProcessPoolExecutor(1 if quick else None) as pool:
        matches = list(pool.map(compare, range(QUICK_MATCHES if quick else MATCHES)))
    blunders = [each for match in matches for each in match.judged if each.theirs >= THRESHOLDS[Mark.BLUNDER]]
    flagged = fmean(each.ours >= THRESHOLDS[Mark.BAD] for each in blunders)
    players = [[each for each in match.judged if each.seat == seat] for match in matches for seat in (0, 1)]
    agreement = correlation(
        [sum(each.ours for each in player) for player in players],
        [sum(each.theirs for each in player) for player in players],
    )
    ours, theirs = [match.our_seconds for match in matches], [match.their_seconds for match in matches]
    yield Figure("gnubg's blunders marked bad or worse", f"{flagged:.1%} of {len(blunders)}", "≥ 90%", flagged >= 0.9)
    yield Figure("error totals' correlation", f"{agreement:.3f}, {len(players)} players", "≥ 0.95", agreement >= 0.95)
    yield Figure(
        "a match to 3 under CPython", f"{fmean(ours):.1f} s, at most {max(ours):.1f} s (gnubg {fmean(theirs):.1f} s)"
    )


def compare(number: int) -> Compared:
    """Every other round of pairings has the cube. A koks counts, since GNU Backgammon has no game without."""
    terms = Terms(3, cube=number >= len(PAIRINGS), koks=True)
    match = self_play(terms, PAIRINGS[number % len(PAIRINGS)], number)
    began = time.perf_counter()
    verdicts = [judge(load_computer(), decision) for decision in decisions(match)]
    between = time.perf_counter()
    theirs = gnubg.losses(match)
    ours = {(each.decision.kind, each.decision.event): each.loss for each in verdicts}
    # A decision that we do not judge at all counts as no loss, so that GNU Backgammon can still object to it.
    judged = [
        Judged(seat, ours.get((kind, event), 0.0), loss)
        for (kind, event, seat), (their_kind, loss) in zip(_slots(match), theirs, strict=True)
        if kind == their_kind
    ]
    assert len(judged) == len(theirs), "the two reviews are out of step"
    return Compared(judged, between - began, time.perf_counter() - between)


def self_play(terms: Terms, levels: tuple[str, str], seed: int) -> Match:
    match = Match.new(terms)
    while (state := match.state).phase != Phase.MATCH_OVER:
        if state.actor is None:
            dice = SeededDice(f"{seed}/{state.game}")
            match = match.do(Deal(dice.deal()))
        else:
            match = match.do(_choice(state, state.actor, levels[state.actor]) or Throw(dice.roll(state.rolls)))
    return match


def _choice(state: State, seat: int, level: str) -> Command | None:
    """None to roll."""
    computer, situation = load_computer(), state.situation
    if state.phase == Phase.MOVE:
        return Move(seat, computer.choose_play(situation, level, GLANCE).play.steps)
    if state.phase == Phase.DOUBLED:
        return Take(seat) if computer.choose_cube(situation, level, GLANCE).take else Pass(seat)
    return Double(seat) if situation.cube_matters and computer.choose_cube(situation, level, GLANCE).double else None


def _slots(match: Match) -> Iterator[tuple[Kind, int, int]]:
    """The kind, event and seat of each entry in GNU Backgammon's list."""
    for number, event in enumerate(match.events):
        match event:
            case Moved(seat):
                yield from ((Kind.DOUBLE, number - 1, seat), (Kind.PLAY, number, seat))
            case Doubled(seat):
                yield Kind.DOUBLE, number, seat
            case Took(seat) | Passed(seat):
                yield Kind.TAKE, number, seat
