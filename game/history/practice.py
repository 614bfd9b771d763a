"""Which puzzles to set: those that are due, the player's mistakes of one kind, the day's, or stock ones."""

from collections.abc import Collection, Iterable
from itertools import islice

from game.coach.habits import Habit
from game.coach.puzzles import CUBE, Puzzle, Shipped
from game.coach.themes import CUBE_THEMES, Theme
from game.history.library import Library

ROUND = 10  # Puzzles at a sitting.
MATCHES_SEARCHED = 30  # For a drill.
CUBE_KINDS = (
    *CUBE_THEMES,
    *(Habit.DOUBLES_LATE, Habit.DOUBLES_EARLY, Habit.CASHES_EARLY, Habit.TAKES_TOO_MUCH, Habit.PASSES_TOO_MUCH),
)
# Plays with contact: a race is dull, and a second try at a cube decision could not fail.
DAILY_THEMES = (Theme.OPENING, Theme.BLITZ, Theme.PRIMING, Theme.HOLDING, Theme.BACKGAME, Theme.MIDDLE)
WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # From Monday.
FIRST_MONDAY = 4  # Days are counted from the first of 1970.


def due_cards(library: Library, now: float) -> list[str]:
    due = {key: card.due for key, card in library.cards.items() if card.due <= now}
    return sorted(due, key=lambda key: due[key])


def new_blunders(library: Library) -> set[str]:
    """A blunder gets its card only when it is first answered, so a late choice of names needs no second review."""
    blunders = {blunder for _entry, side in library.own_sides() for blunder in side.blunders}
    return blunders - library.cards.keys() - set(library.profile.solved)


async def due_round(library: Library, now: float) -> list[Puzzle]:
    """Repeats first, then blunders from the latest matches."""
    puzzles = [Puzzle.from_json(library.cards[key].puzzle) for key in due_cards(library, now)[:ROUND]]
    new = new_blunders(library)
    for entry, side in reversed(library.own_sides()):
        if len(puzzles) < ROUND and not new.isdisjoint(side.blunders):
            puzzles += [each.puzzle for each in await library.mistakes(entry) if each.puzzle.id in new]
            new.difference_update(side.blunders)
    return list(dict.fromkeys(puzzles))[:ROUND]


async def drill(library: Library, kind: str) -> list[Puzzle]:
    """Of a theme or a habit: from the latest matches, and further back once those have been answered."""
    erred = (entry for entry, side in reversed(library.own_sides()) if side.has_erred(kind))
    puzzles: dict[str, Puzzle] = {}
    for entry in islice(erred, MATCHES_SEARCHED):
        puzzles |= {each.puzzle.id: each.puzzle for each in await library.mistakes(entry) if kind in each.kinds}
        if len(puzzles.keys() - library.cards.keys()) >= ROUND:
            break
    return least_practised(library, puzzles.values())


def among_others(library: Library, own: list[Puzzle], shipped: list[Shipped]) -> list[Puzzle]:
    """One kind of mistake with the cube always has the same right answer, so its drill is half stock puzzles."""
    own = own[: ROUND // 2]
    stock = shipped_round(library, (each for each in shipped if each.theme == CUBE and each.kind == own[0].kind))
    return sorted([*own, *stock[: ROUND - len(own)]], key=lambda puzzle: puzzle.id)


def shipped_round(library: Library, shipped: Iterable[Shipped]) -> list[Puzzle]:
    return [each.puzzle for each in sorted(shipped, key=lambda each: (_due(library, each.id), each.id))[:ROUND]]


def least_practised(library: Library, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: _due(library, puzzle.id))[:ROUND]


def _due(library: Library, key: str) -> int:
    return library.cards[key].due if key in library.cards else -1


def difficulty_of(day: int) -> str:
    return WEEK[(day - FIRST_MONDAY) % len(WEEK)]


def puzzle_of_the_day(shipped: list[Shipped], day: int) -> Puzzle:
    """The same for everyone. Ids are digests, so their order mixes the themes."""
    (week, weekday), difficulty = divmod(day - FIRST_MONDAY, len(WEEK)), difficulty_of(day)
    choice = sorted(each for each in shipped if each.theme in DAILY_THEMES and each.difficulty == difficulty)
    set_before = week * WEEK.count(difficulty) + WEEK[:weekday].count(difficulty)
    return choice[set_before % len(choice)].puzzle


def streak(days_solved: Collection[int], day: int) -> int:
    """How many in a row were solved, up to and including this day."""
    solved, count = set(days_solved), 0
    while day - count in solved:
        count += 1
    return count
