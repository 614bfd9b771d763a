"""A kept match's moves, verdicts and mistakes as short text: JSON, through zlib and base 64."""

import asyncio
import binascii
import json
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.coach import Decision, Verdict
from game.coach.habits import Habit
from game.coach.puzzles import Puzzle
from game.coach.review import FIRST_ENGINE, Review
from game.coach.themes import theme_of
from game.formats.errors import FormatError
from game.formats.notation import notation
from game.formats.record import Record
from game.history.entry import HIGHEST_FIGURE, read_number
from game.i18n import _
from game.rules import Play, Situation, Step, after_step
from game.rules.json_fields import compact, read_int, read_list, read_text

T = TypeVar("T")
LARGEST_UNPACKED = 5_000_000  # Bytes.
DIGITS = 4
NEXT_GAME = b',{"type":"game-started"'
PIECE = 100  # Verdicts that are packed together.
LONGEST_SECONDS = 0.02  # Of work in the page, between two pauses.


def pack(value: object) -> str:
    return binascii.b2a_base64(zlib.compress(compact(value).encode()), newline=False).decode()


def unpack(text: str, read: Callable[[Any], T], cut: Callable[[bytes], bytes] = bytes) -> T:
    """`cut` may shorten the JSON before it is read. Raises FormatError."""
    try:
        return read(json.loads(cut(zlib.decompressobj().decompress(binascii.a2b_base64(text), LARGEST_UNPACKED))))
    except (zlib.error, ValueError, TypeError, RecursionError):
        raise FormatError(_("The moves of this match are damaged.")) from None


def unpack_moves(moves: str) -> Record:
    return unpack(moves, Record.from_json)


def first_game(moves: str) -> Record:
    """Quick enough for the page itself, since the other games are not even parsed. The events are the last field."""

    def cut(whole: bytes) -> bytes:
        first, *others = whole.split(NEXT_GAME, 1)
        return first + b"]}" if others else first

    return unpack(moves, lambda data: Record.from_json(data | {"seals": [], "comments": []}), cut)


def pack_verdicts(review: Review) -> str:
    """In pieces, with spaces between. Each verdict is filed under its decision's place among the match's events."""
    for first in range(0, len(review.decisions), PIECE):
        verdicts = [review.verdicts.get(index) for index in range(first, first + PIECE)]
        if first not in review.packed or review.packed[first][0] != verdicts:
            review.packed[first] = verdicts, pack({each.decision.event: _write(each) for each in verdicts if each})
    head = pack({"engine": review.engine, "deepened": sorted(review.deepened)})
    return " ".join([head, *(text for _verdicts, text in review.packed.values())])


def restore_verdicts(review: Review, text: str) -> None:
    for _piece in restoring(review, text):
        pass


def restoring(review: Review, text: str) -> Iterator[None]:
    """Pauses after each piece. A review is one engine's, so what another left unfinished is begun again."""
    places, head = {str(each.event): index for index, each in enumerate(review.decisions)}, None
    verdicts: dict[int, Verdict] = {}
    for piece in text.split():  # Version 1 has a single piece, which names no engine.
        rows = unpack(piece, dict)
        head = head or rows
        verdicts |= {
            places[key]: _read(review.decisions[places[key]], rows[key]) for key in rows.keys() & places.keys()
        }
        if len(verdicts) == len(places):
            break
        yield
    engine = head.get("engine", FIRST_ENGINE) if head else review.engine
    if head and (engine == review.engine or len(verdicts) == len(places)):
        review.verdicts = dict(sorted((review.verdicts | verdicts).items()))
        review.engine, review.deepened = engine, set(head.get("deepened", ()))


def _write(verdict: Verdict) -> list[object]:
    def rounded(*figures: float) -> list[float]:
        return [round(figure, DIGITS) for figure in figures]

    plays = [(each.play.steps, each.depth, rounded(each.equity, *each.chances)) for each in verdict.plays]
    cube = verdict.cube and (verdict.cube.no_double, verdict.cube.take, verdict.cube.passed, verdict.cube.chances)
    return [verdict.loss, verdict.counts, rounded(verdict.luck, *verdict.chances), plays, verdict.habits, cube]


def _read(decision: Decision, row: list[Any]) -> Verdict:
    loss, counts, (luck, *chances), plays, words, cube = row
    ranked = tuple(
        RankedPlay(_play(decision.situation, steps), equity, Chances(*after), depth)
        for steps, depth, (equity, *after) in plays
    )
    habits = tuple(habit for habit in Habit if habit in (words or ()))  # Older rows hold something else there.
    cube = cube and CubeEquities(cube[0], cube[1], cube[2], Chances(*cube[3]))
    return Verdict(decision, loss, counts, Chances(*chances), luck, ranked, habits, cube)


def _play(situation: Situation, written: list[Any]) -> Play:
    steps, position = tuple(Step(*step) for step in written), situation.position
    for step in steps:
        position = after_step(position, step, situation.terms.variant.land)
    return Play(steps, position)


class Mistake(NamedTuple):
    """Kept beside the verdicts, so that it can be listed and drilled without opening the review."""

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
        return [_read_mistake(*row[1:]) for row in rows if row[0] == seat]

    try:
        return unpack(text, read)
    except FormatError:
        return []


def _read_mistake(theme: object, position: object, *details: object) -> Mistake:
    puzzle = Puzzle.from_json(position)
    if not details:
        return Mistake(puzzle, [str(theme)])
    index, loss, made, *habits = details
    index, loss = read_int(index, "a move", 0, HIGHEST_FIGURE), read_number(loss, "a loss", 0, HIGHEST_FIGURE)
    return Mistake(puzzle, [*map(str, (theme, *habits))], index, loss, read_text(made, "a play", 100))


async def with_pauses(items: Iterable[T]) -> list[T]:
    """Lets the page draw and answer taps while the items are made."""
    made, since = [], time.monotonic()
    for item in items:
        made.append(item)
        if time.monotonic() - since > LONGEST_SECONDS:
            await asyncio.sleep(0)
            since = time.monotonic()
    return made
