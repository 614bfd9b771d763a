"""The bulky parts of a kept match as short text: JSON, through zlib and base 64."""

import asyncio
import binascii
import json
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.coach import Decision, Verdict
from game.coach.habits import Habit
from game.coach.review import FIRST_ENGINE, Review
from game.formats.errors import FormatError
from game.i18n import _
from game.rules import Play, Situation, Step, after_step
from game.rules.json_fields import compact

T = TypeVar("T")
LARGEST_UNPACKED = 5_000_000  # Bytes.
DIGITS = 4
PIECE = 100  # Verdicts that are packed together.
LONGEST_SECONDS = 0.02  # Of work in the page, between two pauses.


def pack(value: object) -> str:
    return binascii.b2a_base64(zlib.compress(compact(value).encode()), newline=False).decode()


def unpack(text: str, read: Callable[[Any], T]) -> T:
    """Raises FormatError."""
    try:
        return read(json.loads(zlib.decompressobj().decompress(binascii.a2b_base64(text), LARGEST_UNPACKED)))
    except (zlib.error, ValueError, RecursionError):
        raise FormatError(_("The moves of this match are damaged.")) from None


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


async def with_pauses(items: Iterable[T]) -> list[T]:
    """Lets the page draw and answer taps while the items are made."""
    made, since = [], time.monotonic()
    for item in items:
        made.append(item)
        if time.monotonic() - since > LONGEST_SECONDS:
            await asyncio.sleep(0)
            since = time.monotonic()
    return made
