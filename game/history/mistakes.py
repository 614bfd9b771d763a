"""A match's mistakes, kept beside its verdicts so that they can be listed and drilled without opening the review."""

from typing import NamedTuple

from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.coach.themes import theme_of
from game.formats.errors import FormatError
from game.formats.notation import notation
from game.history.entry import HIGHEST_FIGURE, read_number
from game.history.packing import pack, unpack
from game.rules.json_fields import read_int, read_list, read_text


class Mistake(NamedTuple):
    puzzle: Puzzle
    kinds: list[str]  # Its theme, and then its habits.
    # A progress file of version 2 has no more than that.
    place: int | None = None  # Among the match's decisions.
    loss: float | None = None
    made: str = ""  # A play in notation, or "yes" if it doubled or took.


def pack_mistakes(review: Review) -> str:
    """Of both sides, the worst first."""

    def row(index: int) -> list[object]:
        verdict, decision = review.verdicts[index], review.decisions[index]
        made = notation(decision.play.steps) if decision.play else "yes" if decision.yes else ""
        position = Puzzle.of(decision).to_json()
        return [decision.seat, theme_of(verdict), position, index, round(verdict.loss, 4), made, *verdict.habits]

    return pack([row(index) for index in review.worst()])


def unpack_mistakes(text: str, seat: int | None) -> list[Mistake]:
    """One seat's. They may have come in a file, so damage is passed over."""

    def read(value: object) -> list[Mistake]:
        rows = (read_list(row, "a mistake", 3, 30) for row in read_list(value, "the mistakes", 0, HIGHEST_FIGURE))
        return [_read(*row[1:]) for row in rows if row[0] == seat]

    try:
        return unpack(text, read)
    except FormatError:
        return []


def _read(theme: object, position: object, *details: object) -> Mistake:
    puzzle = Puzzle.from_json(position)
    if not details:
        return Mistake(puzzle, [str(theme)])
    index, loss, made, *habits = details
    index, loss = read_int(index, "a move", 0, HIGHEST_FIGURE), read_number(loss, "a loss", 0, HIGHEST_FIGURE)
    return Mistake(puzzle, [*map(str, (theme, *habits))], index, loss, read_text(made, "a play", 100))
