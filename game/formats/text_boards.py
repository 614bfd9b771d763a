"""Positions as Snowie's text and FIBS's board line give them. Both are shown with the side on roll at the bottom."""

import re

from game.formats.errors import FormatError
from game.formats.match_files.signed_board import read_signed_board
from game.formats.xgid import Diagram, diagram_of, implied_terms
from game.i18n import _
from game.rules import BAR, MONEY, Cube, Owner, Roll, Situation, Variant

# Five numbers, two names and the rest; or two names and the rest. One that is cut off is found too, to say so.
SNOWIE = re.compile(r"(?<![0-9])((?:[0-9]{1,5};\s*){5})[^;]*;[^;]*((?:;\s*-?[0-9]{1,6}){5,})")
FIBS = re.compile(r"(?i)board:[^:]*:[^:]*((?::\s*-?[0-9]{1,6}){5,})")
SNOWIE_NUMBERS, FIBS_NUMBERS = 38, 50
FIBS_UNLIMITED = 9999
OWNERS = {1: Owner.MOVER, -1: Owner.OTHER}


def read_snowie(found: re.Match[str], variant: Variant, koks: bool | None) -> Diagram:
    """All but the turn is from the side on roll."""
    numbers = _numbers(found[1] + found[2], SNOWIE_NUMBERS, "Snowie")
    length, jacoby, _unused, _beavers, _turn, crawford, mine, theirs, cube, owner, *board, first, second = numbers
    terms = implied_terms(length, variant, cube=True, koks=koks)
    situation = Situation(
        read_signed_board(board, variant.checkers),
        _roll(first, second),
        terms._replace(jacoby=bool(jacoby) and length == MONEY),
        Cube.from_json([cube, OWNERS.get(owner, Owner.NOBODY)]),
        mine,
        theirs,
        bool(crawford) and length != MONEY,
    )
    return Diagram(situation.checked())


def read_fibs(found: re.Match[str], variant: Variant, koks: bool | None) -> Diagram:
    """It is from the side of the first name, whose checkers have the sign of its colour."""
    numbers = _numbers(found[1], FIBS_NUMBERS, "FIBS")
    (length, mine, theirs), board, (turn, *dice) = numbers[:3], numbers[3:29], numbers[29:34]
    cube, i_may_double, they_may_double, doubled, colour, direction = numbers[34:40]
    my_bar, their_bar, _can_move, _forced, after_crawford = numbers[44:49]
    length = MONEY if length == FIBS_UNLIMITED else length
    counts = [colour * count for count in (board if direction < 0 else board[::-1])]
    counts[0], counts[BAR] = their_bar or counts[0], my_bar or counts[BAR]  # Some writers leave one of the two out.
    owner = OWNERS.get(i_may_double - they_may_double if cube > 1 else 0, Owner.NOBODY)
    is_crawford = (mine, theirs).count(length - 1) == 1 and cube == 1 and not (after_crawford or doubled)
    situation = Situation(
        read_signed_board(counts, variant.checkers),
        None,
        implied_terms(length, variant, cube=True, koks=koks),
        Cube.from_json([cube, owner]),
        mine,
        theirs,
        is_crawford,
    )
    mover = situation.flipped() if turn == -colour else situation
    roll = None if doubled else _roll(*dice[:2]) or _roll(*dice[2:])
    return diagram_of(mover._replace(roll=roll, started=False).checked(), False, bool(doubled))


def _numbers(text: str, count: int, program: str) -> list[int]:
    numbers = [int(number) for number in re.findall("-?[0-9]+", text)]
    if len(numbers) < count:
        raise FormatError(_("the {program} position is cut off").format(program=program))
    return numbers[:count]


def _roll(*dice: int) -> Roll | None:
    return Roll.from_json(dice) if any(dice) else None
