"""From a play as it was written to the steps that were made. Stars may be missing, and steps merged."""

import re
from collections.abc import Iterator
from itertools import pairwise

from game.formats.errors import FormatError, quoted
from game.formats.match_files.transcript import Leg
from game.formats.notation import point_name
from game.i18n import _
from game.rules import BAR, OFF, Play, Position, Step, Turn, legal_plays, opposite
from game.rules.steps import hit

POINT = r"(?:bar|off|b|o|[0-9]{1,2})"
JOURNEY = re.compile(rf"({POINT}\*?(?:[/-]{POINT}\*{{0,2}})+)(?: ?\(([1-4])\)|x([1-4]))?(\*?)[\s,;.!?]*", re.IGNORECASE)
MOST_LEGS = 8  # More than four, because an illegal play may have them.


def read_legs(text: str) -> tuple[Leg, ...]:
    """`bar/22 13/7*/5 8/5(2)`, with 25 for the bar and 0 for off as well."""
    legs: list[Leg] = []
    rest = text.strip()
    while rest:
        journey = JOURNEY.match(rest)
        stops = re.split("[/-]", journey[1] + journey[4]) if journey else []
        if not journey or max(len(legs), len(stops) - 1) > MOST_LEGS:
            raise FormatError(_("cannot read the play {text}").format(text=quoted(text.strip())))
        way = [Leg(_point(start), _point(end), "*" in end) for start, end in pairwise(stops)]
        legs += way * int(journey[2] or journey[3] or 1)
        rest = rest[journey.end() :]
    return tuple(leg for leg in legs if leg.start != leg.end)


def plays_meant(turn: Turn, legs: tuple[Leg, ...]) -> list[Play]:
    """The legal plays that these legs could stand for, the likeliest first. They differ in what they hit on the way."""
    plays = [done.play for done in _follow(turn, legs)]
    if not plays:  # Not in an order that could be played, or cut up in another way.
        counts = _counts_after(turn.before, legs)
        plays = [play for play in legal_plays(turn.before, turn.roll, turn.variant) if list(play.result.mine) == counts]
    named = {leg.end for leg in legs if leg.end and turn.before.theirs[turn.variant.opposite(leg.end)] == 1}
    stray_stars = len({leg.end for leg in legs if leg.starred} - named)

    def surprise(play: Play) -> tuple[int, int]:
        hits = {step.end for step in play.steps if step.hit}
        return len(named - hits), abs(len(hits - named) - stray_stars)

    return sorted(plays, key=surprise)


def misplay(position: Position, legs: tuple[Leg, ...]) -> Position:
    """The board after a play that the dice do not allow, as long as hands could have made it."""
    counts = _counts_after(position, legs)
    for start, end, _hit in legs:
        if counts[start] < 0 or start == OFF:
            cause = _("the play moves a checker from {point}, where there is none")
            raise FormatError(cause.format(point=point_name(start)))
        if end and end != BAR and position.theirs[opposite(end)] == 1:
            position = hit(position, opposite(end))
        elif end and end != BAR and position.theirs[opposite(end)] and counts[end]:
            raise FormatError(_("the play lands on {point}, which the other side holds").format(point=end))
    return position._replace(mine=bytes(counts))


def _point(text: str) -> int:
    name = text.strip("*").lower()
    point = int(name) if name.isdigit() else BAR if name[0] == "b" else OFF
    if point > BAR:
        raise FormatError(_("there is no point {point}").format(point=point))
    return point


def _counts_after(position: Position, legs: tuple[Leg, ...]) -> list[int]:
    counts = list(position.mine)
    for start, end, _hit in legs:
        counts[start] -= 1
        counts[end] += 1
    return counts


def _follow(turn: Turn, legs: tuple[Leg, ...]) -> Iterator[Turn]:
    """Each way to finish the turn by making the legs in the order written."""
    if not legs:
        if turn.is_complete:
            yield turn
        return
    start, end, _hit = legs[0]
    for die in dict.fromkeys(turn.dice_left):
        stop = max(start - die, OFF)
        if stop >= end and not turn.refusal(start, die):
            rest = legs[1:] if stop == end else (Leg(stop, end), *legs[1:])
            yield from _follow(turn.then(Step(start, stop, die)), rest)
