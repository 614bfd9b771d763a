"""Finds the puzzles that come with the game, and writes web/study/puzzles.tsv: `python -m tools.puzzles`.

The casual level plays itself. A position is kept if one answer is clearly the best at every depth of search, and
another comes close enough to tempt. Within a theme, the hardest are those that a noisy judge gets wrong most often.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.ai.levels import FULL_BUDGET, LEVELS
from game.cli.kernel import load_computer
from game.coach import Decision, Kind
from game.coach.decisions import OPENING_TURNS
from game.coach.judge import GLANCE
from game.coach.puzzles import CUBE, DIFFICULTIES, Puzzle, Shipped
from game.coach.themes import CUBE_THEMES, Theme, cube_theme, play_theme
from game.formats.xgid import write_xgid
from game.rules import MONEY, STANDARD, Roll, Situation, Terms
from tools.build import ROOT

FILE = ROOT / "web/study/puzzles.tsv"
PLAY_THEMES = [theme for theme in Theme if theme not in CUBE_THEMES]
CLEAR = 0.05  # The least that every other answer loses, so that it is marked as a mistake.
TEMPTING = 0.3  # The most that the second best loses.
NOISE = LEVELS["casual"].noise
FAVOURITE = 0.6  # With a smaller chance of winning, nobody thinks of doubling.
TRIALS = 200


def find(each: int, most_games: int, budget: int, seed: int) -> list[Shipped]:
    """So many of each theme of play, and half as many of each right answer with the cube."""
    chance = Random(seed)
    found: dict[str, dict[Puzzle, float]] = defaultdict(dict)  # With how often each is answered rightly.
    quotas = dict.fromkeys(PLAY_THEMES, each) | dict.fromkeys(CUBE_THEMES, each // 2)
    for _game in range(most_games):
        wanted = {theme for theme, quota in quotas.items() if len(found[theme]) < quota}
        if not wanted:
            break
        questions = list(_questions(chance, with_cube=not wanted.isdisjoint(CUBE_THEMES)))
        for decision in chance.sample(questions, len(questions)):
            if (theme := _theme(decision)) and theme in wanted and (equities := _checked(decision, budget)):
                wanted.remove(theme)  # One from a game, or they would be alike.
                found[theme][Puzzle.of(decision)] = _ease(equities, chance)
    groups = {theme.value: found[theme] for theme in PLAY_THEMES}
    groups[CUBE] = {puzzle: ease for theme in CUBE_THEMES for puzzle, ease in found[theme].items()}
    return [line for theme, puzzles in groups.items() for line in _graded(theme, puzzles)]


def answers(decision: Decision, budget: int) -> list[tuple[object, float]]:
    """Each with its equity, the best first."""
    computer = load_computer()
    if decision.kind == Kind.PLAY:
        return [(each.play.result, each.equity) for each in computer.rank_plays(decision.situation, budget, at_least=2)]
    cube = computer.judge_cube(decision.situation, budget)
    yes, no = (-cube.take, -cube.passed) if decision.kind == Kind.TAKE else (cube.doubled, cube.no_double)
    return sorted([(True, yes), (False, no)], key=lambda answer: -answer[1])


def _questions(chance: Random, *, with_cube: bool) -> Iterator[Decision]:
    """Of one game for points. Plays are asked without the cube, which would only blur them."""
    situation = Situation(STANDARD.layout(1, lambda _count: 0), terms=Terms(MONEY, koks=True))
    turn = 0
    while True:
        if with_cube and turn >= OPENING_TURNS:
            cubed = situation._replace(terms=situation.terms._replace(cube=True))
            yield from (Decision(kind, cubed) for kind in (Kind.DOUBLE, Kind.TAKE))
        dice = chance.sample(range(1, 7), 2) if turn == 0 else chance.choices(range(1, 7), k=2)
        situation = situation._replace(roll=Roll(max(dice), min(dice)))
        yield Decision(Kind.PLAY, situation, early=turn < OPENING_TURNS)
        result = load_computer().choose_play(situation, "casual").play.result
        if situation.ending(result):
            return
        situation, turn = situation.after(result)._replace(started=False), turn + 1


def _theme(decision: Decision) -> Theme | None:
    if decision.kind == Kind.PLAY:
        return play_theme(decision)
    cube = load_computer().judge_cube(decision.situation, 0)
    return cube_theme(decision.kind, cube) if cube.chances.win > FAVOURITE else None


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
        difficulty = DIFFICULTIES[place * len(DIFFICULTIES) // len(puzzles)]
        yield Shipped(puzzle.id, theme, difficulty, puzzle.kind, write_xgid(puzzle.situation))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--each", type=int, default=30, help="puzzles of each theme (30)")
    parser.add_argument("--games", type=int, default=400, help="the most games to look through (400)")
    parser.add_argument("--budget", type=int, default=FULL_BUDGET, help=f"of the deepest search ({FULL_BUDGET})")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    puzzles = find(options.each, options.games, options.budget, options.seed)
    options.out.write_text("".join("\t".join(puzzle) + "\n" for puzzle in puzzles))
    print(f"{len(puzzles)} puzzles are in {options.out}")


if __name__ == "__main__":
    main()
