"""The puzzle of the day, and the player's run of them."""

from collections.abc import Collection

from game.coach.puzzles import Puzzle, Shipped
from game.coach.themes import Theme

# Plays with contact: a race is dull, and a second try at a cube decision could not fail.
THEMES = (Theme.OPENING, Theme.BLITZ, Theme.PRIMING, Theme.HOLDING, Theme.BACKGAME, Theme.MIDDLE)
WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # From Monday.
FIRST_MONDAY = 4  # Days are counted from the first of 1970.


def difficulty_of(day: int) -> str:
    return WEEK[(day - FIRST_MONDAY) % len(WEEK)]


def puzzle_of_the_day(shipped: list[Shipped], day: int) -> Puzzle:
    """The same for everyone. Ids are digests, so their order mixes the themes."""
    (week, weekday), difficulty = divmod(day - FIRST_MONDAY, len(WEEK)), difficulty_of(day)
    choice = sorted(each for each in shipped if each.theme in THEMES and each.difficulty == difficulty)
    set_before = week * WEEK.count(difficulty) + WEEK[:weekday].count(difficulty)
    return choice[set_before % len(choice)].puzzle


def streak(days_solved: Collection[int], day: int) -> int:
    """How many in a row were solved, up to and including this day."""
    solved, count = set(days_solved), 0
    while day - count in solved:
        count += 1
    return count
