"""The bulky parts of a kept match as short text: JSON, through zlib and base 64."""

import binascii
import json
import zlib
from collections.abc import Callable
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


def pack(value: object) -> str:
    return binascii.b2a_base64(zlib.compress(compact(value).encode()), newline=False).decode()


def unpack(text: str, read: Callable[[Any], T]) -> T:
    """Raises FormatError."""
    try:
        return read(json.loads(zlib.decompressobj().decompress(binascii.a2b_base64(text), LARGEST_UNPACKED)))
    except (zlib.error, ValueError, RecursionError):
        raise FormatError(_("The moves of this match are damaged.")) from None


def pack_verdicts(review: Review) -> str:
    """Each is filed under its decision's place among the match's events."""
    rows = {str(verdict.decision.event): _write(verdict) for verdict in review.verdicts.values()}
    return pack({"engine": review.engine, "deepened": sorted(review.deepened)} | rows)


def restore_verdicts(review: Review, text: str) -> None:
    """A review is one engine's, so what another left unfinished is begun again."""
    rows = unpack(text, dict) if text else {}
    found = ((index, each, rows.get(str(each.event))) for index, each in enumerate(review.decisions))
    verdicts = {index: _read(decision, row) for index, decision, row in found if row}
    engine = rows.get("engine", FIRST_ENGINE)
    if engine == review.engine or len(verdicts) == len(review.decisions):
        review.verdicts |= verdicts
        review.engine, review.deepened = engine, set(rows.get("deepened", ()))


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
