"""Finds the puzzles that come with the game, and writes web/study/puzzles.tsv: `python -m tools.puzzles`.

The casual level plays itself. A position is kept if one answer is clearly the best at every depth of search, and
another comes close enough to tempt. Within a theme, the hardest are those that a noisy judge gets wrong most often.
"""

import argparse
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from random import Random

from game.ai.levels import FULL_BUDGET, GLANCE, LEVELS
from game.cli.kernel import load_computer
from game.coach import Decision, Kind
from game.coach.decisions import OPENING_TURNS
from game.coach.judge import explained, judge_choice
from game.coach.puzzles import (
    ALL,
    CUBE,
    FIRST_ROLLS,
    NARDY,
    REPLIES,
    SCORE,
    TAKE_POINTS,
    Puzzle,
    Shipped,
    read_shipped,
)
from game.coach.reasons.claims import CubeForMoney, PlayForMoney
from game.coach.themes import CUBE_THEMES, Theme, cube_theme, play_theme
from game.coach.verdicts import THRESHOLDS, Mark
from game.formats.xgid import read_xgid, write_xgid
from game.rules import MONEY, ROLLS, STANDARD, VARIANTS, Roll, Situation, Terms, Variant
from tools.build import ROOT

DIFFICULTIES = ("easy", "medium", "hard")
FILE = ROOT / "web/study/puzzles.tsv"
PLAY_THEMES = [theme for theme in Theme if theme not in CUBE_THEMES]
OPENINGS = FIRST_ROLLS, REPLIES
THEMES = [*OPENINGS, *PLAY_THEMES, CUBE, TAKE_POINTS, SCORE, NARDY]
CLEAR = 0.05  # The least that every other answer loses, so that it is marked as a mistake.
TEMPTING = 0.3  # The most that the second best loses.
NOISE = LEVELS["casual"].noise
FAVOURITE = 0.6  # With a smaller chance of winning, nobody thinks of doubling.
TRIALS = 200
GAMMON_SCORES = (1, 1), (1, 2), (2, 1)  # Points needed. A gammon is worth nothing, or to one side everything.
Pile = tuple[str, str]  # A theme and, with the cube, the mistake that the puzzle allows.


def find(themes: Collection[str], each: int, most_games: int, budget: int, seed: int) -> list[Shipped]:
    """So many of each theme of play, and half as many of each right answer with the cube."""
    chance = Random(seed)
    found: dict[Pile, dict[Puzzle, float]] = defaultdict(dict)  # With how often each is answered rightly.
    quotas = {(theme, ""): each for theme in (*PLAY_THEMES, SCORE, NARDY)}
    quotas |= {(CUBE, mistake): each // 2 for mistake in CUBE_THEMES}
    quotas |= {(TAKE_POINTS, mistake): each // 2 for mistake in (Theme.WRONG_TAKE, Theme.WRONG_PASS)}
    for _game in range(most_games):
        wanted = {pile for pile, quota in quotas.items() if pile[0] in themes and len(found[pile]) < quota}
        questions = list(_questions(chance, {theme for theme, _mistake in wanted}))
        for theme, decision in chance.sample(questions, len(questions)):
            is_open = any(pile[0] == theme for pile in wanted)
            pile = _pile(theme, decision) if is_open else None
            if pile and pile in wanted and (equities := _checked(decision, budget)):
                wanted.remove(pile)  # One from a game, or they would be alike.
                found[pile][Puzzle.of(decision)] = _ease(equities, chance)
    groups: dict[str, dict[Puzzle, float]] = defaultdict(dict)
    for (theme, _mistake), puzzles in found.items():
        groups[theme] |= puzzles
    openings = (line for line in _openings(budget) if line.theme in themes) if {*OPENINGS} & {*themes} else ()
    return [*openings, *(line for theme, puzzles in groups.items() for line in _graded(theme, puzzles))]


def answers(decision: Decision, budget: int) -> list[tuple[object, float]]:
    """Each with its equity, the best first."""
    computer = load_computer()
    if decision.kind == Kind.PLAY:
        return [(each.play.result, each.equity) for each in computer.rank_plays(decision.situation, budget, at_least=2)]
    cube = computer.judge_cube(decision.situation, budget)
    yes, no = (-cube.take, -cube.passed) if decision.kind == Kind.TAKE else (cube.doubled, cube.no_double)
    return sorted([(True, yes), (False, no)], key=lambda answer: -answer[1])


def _questions(chance: Random, themes: set[str]) -> Iterator[tuple[str, Decision]]:
    """Of one game for points. Plays are asked without the cube, which would only blur them."""
    if NARDY in themes:
        yield from ((NARDY, decision) for decision in _game(chance, _start(VARIANTS[NARDY])))
    for decision in _game(chance, _start(STANDARD)) if themes - {NARDY} else ():
        yield play_theme(decision), decision
        if not decision.early:
            situation = decision.situation
            cubed = situation._replace(roll=None, terms=situation.terms._replace(cube=True))
            yield from ((CUBE, Decision(kind, cubed)) for kind in (Kind.DOUBLE, Kind.TAKE))
            yield SCORE, Decision(Kind.PLAY, _at_score(situation, *chance.choice(GAMMON_SCORES)))
            yield TAKE_POINTS, Decision(Kind.TAKE, _at_score(cubed, chance.randint(2, 5), chance.randint(2, 5)))


def _start(variant: Variant) -> Situation:
    return Situation(variant.layout(1, lambda _count: 0), terms=Terms(MONEY, variant, koks=variant.koks))


def _game(chance: Random, situation: Situation) -> Iterator[Decision]:
    for turn in count():
        dice = chance.sample(range(1, 7), 2) if turn == 0 else chance.choices(range(1, 7), k=2)
        situation = situation._replace(roll=Roll(max(dice), min(dice)))
        yield Decision(Kind.PLAY, _as_written(situation), early=turn < OPENING_TURNS)
        result = load_computer().choose_play(situation, "casual").play.result
        if situation.ending(result):
            return
        situation = situation.after(result)


def _as_written(situation: Situation) -> Situation:
    """Without what its XGID leaves out, so that it has the same id when it is read."""
    return read_xgid(write_xgid(situation), situation.terms.variant).situation


def _at_score(situation: Situation, my_need: int, their_need: int) -> Situation:
    """In a match to 7 with the cube, where each side needs so many points."""
    is_crawford = (my_need == 1) != (their_need == 1)
    terms = Terms(7, cube=True, koks=True)
    return situation._replace(terms=terms, my_score=7 - my_need, their_score=7 - their_need, crawford=is_crawford)


def _pile(theme: str, decision: Decision) -> Pile | None:
    """A puzzle at a score must have another answer for money, by so much that the coach says so."""
    situation, mistake = decision.situation, ""
    if decision.kind != Kind.PLAY:
        cube = load_computer().judge_cube(situation, 0)
        if cube.chances.win < FAVOURITE:
            return None
        mistake = cube_theme(decision.kind, cube)
    if situation.terms.length != MONEY:
        money = situation._replace(terms=situation.terms._replace(length=MONEY), my_score=0, their_score=0)
        if answers(decision, 0)[0][0] == answers(Decision(decision.kind, money._replace(crawford=False)), 0)[0][0]:
            return None
        reasons = explained(load_computer(), judge_choice(load_computer(), decision)).reasons or ()
        if not any(isinstance(each, PlayForMoney | CubeForMoney) for each in reasons):
            return None
    return theme, mistake


def _openings(budget: int) -> Iterator[Shipped]:
    """Every opening roll, and every reply to its best play in which a wrong play is marked."""
    start = _start(STANDARD)
    for first in (start._replace(roll=roll) for roll in ROLLS if not roll.is_double):
        yield _line(Puzzle(Kind.PLAY, first), FIRST_ROLLS, ALL)
        played = first.after(load_computer().rank_plays(first, budget)[0].play.result)
        for reply in (_as_written(played._replace(roll=roll)) for roll in ROLLS):
            best, second, *_rest = answers(Decision(Kind.PLAY, reply), GLANCE)
            if best[1] - second[1] >= THRESHOLDS[Mark.DOUBTFUL]:
                yield _line(Puzzle(Kind.PLAY, reply), REPLIES, ALL)


def _checked(decision: Decision, budget: int) -> list[float] | None:
    """The answers' equities at the deepest search, if this is a puzzle at every depth, the cheapest first."""
    bests = set()
    for depth in (0, GLANCE, budget):
        ranked = answers(decision, depth)
        bests.add(ranked[0][0])
        if len(ranked) < 2 or len(bests) > 1 or not CLEAR <= ranked[0][1] - ranked[1][1] <= TEMPTING:
            return None
    return [equity for _answer, equity in ranked]


def _ease(equities: list[float], chance: Random) -> float:
    opinions = ([equity + chance.gauss(0, NOISE) for equity in equities] for _trial in range(TRIALS))
    return sum(opinion[0] == max(opinion) for opinion in opinions) / TRIALS


def _graded(theme: str, puzzles: dict[Puzzle, float]) -> Iterator[Shipped]:
    for place, puzzle in enumerate(sorted(puzzles, key=lambda each: -puzzles[each])):
        yield _line(puzzle, theme, DIFFICULTIES[place * len(DIFFICULTIES) // len(puzzles)])


def _line(puzzle: Puzzle, theme: str, difficulty: str) -> Shipped:
    return Shipped(puzzle.id, theme, difficulty, puzzle.kind, write_xgid(puzzle.situation))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--themes", nargs="+", choices=THEMES, default=THEMES, help="to find anew; the others stay")
    parser.add_argument("--each", type=int, default=30, help="puzzles of each theme (30)")
    parser.add_argument("--games", type=int, default=400, help="the most games to look through (400)")
    parser.add_argument("--budget", type=int, default=FULL_BUDGET, help=f"of the deepest search ({FULL_BUDGET})")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    kept = [each for each in read_shipped(FILE.read_text()) if each.theme not in options.themes]
    found = find(options.themes, options.each, options.games, options.budget, options.seed)
    puzzles = sorted({each.id: each for each in found + kept}.values(), key=lambda each: THEMES.index(each.theme))
    options.out.write_text("".join("\t".join(puzzle) + "\n" for puzzle in puzzles))
    print(f"{len(puzzles)} puzzles are in {options.out}")


if __name__ == "__main__":
    main()
