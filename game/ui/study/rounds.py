"""The round of puzzles that an address stands for."""

import json
from collections.abc import Awaitable, Callable
from datetime import date, timedelta
from typing import NamedTuple

from game.coach.puzzles import CUBE, Puzzle, Shipped
from game.history import practice
from game.history.library import Library
from game.history.practice import puzzle_of_the_day
from game.history.reminder import local_day
from game.i18n import _
from game.rules.json_fields import compact
from game.ui.study.puzzle_menu import difficulty_name, kind_name

MENU, DAILY = "study/puzzles", "study/puzzles/daily"
CHOSEN = "study/drill/chosen"  # A round that another page has put together.
FIRST_DAY = date(1970, 1, 1)


class Round(NamedTuple):
    title: str = ""
    puzzles: tuple[Puzzle, ...] = ()
    back: str = MENU
    day: int | None = None  # Of today's puzzle: the day on which it was set, however late it is answered.
    link: str = ""  # An address to share, which gives nothing away.
    place: int = 0  # Of the puzzle that is set.

    def to_text(self) -> str:
        return compact([self.title, self.back, self.place, *(puzzle.to_json() for puzzle in self.puzzles)])

    @classmethod
    def from_text(cls, text: str) -> "Round":
        title, back, place, *puzzles = json.loads(text)
        return cls(title, tuple(map(Puzzle.from_json, puzzles)), back, place=place)


async def round_at(address: str, library: Library, stock: Callable[[], Awaitable[list[Shipped]]], now: float) -> Round:
    """An empty one if there is nothing to set."""
    match address.split("/")[1:]:
        case ["drill", kind] if puzzles := await practice.drill(library, kind):
            if kind in practice.CUBE_KINDS:
                kind, puzzles = CUBE, practice.among_others(library, puzzles, await stock())
            return Round(_("Drill: {theme}").format(theme=kind_name(kind)), tuple(puzzles), "study/weak-spots")
        case ["puzzles", "due"]:
            return Round(_("Your puzzles"), tuple(await practice.due_round(library, now)))
        case ["puzzles", "daily", *shared] if shipped := await stock():
            return _daily(shipped, "".join(shared), local_day(now))
        case ["puzzles", theme, difficulty]:
            chosen = [each for each in await stock() if (each.theme, each.difficulty) == (theme, difficulty)]
            title = f"{kind_name(theme)} · {difficulty_name(difficulty)}" if chosen else ""
            return Round(title, tuple(practice.shipped_round(library, chosen)))
    return Round()


def _daily(shipped: list[Shipped], shared: str, today: int) -> Round:
    """A link that is opened on another day sets the puzzle that was shared, and that counts for no streak."""
    try:
        day = (date.fromisoformat(shared) - FIRST_DAY).days if shared else today
    except ValueError:
        return Round()
    written = str(FIRST_DAY + timedelta(day))
    title = _("Today's puzzle") if day == today else _("The puzzle of {date}").format(date=written)
    return Round(title, (puzzle_of_the_day(shipped, day),), MENU, day if day == today else None, f"{DAILY}/{written}")
