"""Positions as rows of numbers: Snowie's text and FIBS's board line. Both put the side on roll at the bottom."""

import re
from collections.abc import Sequence

from game.formats.errors import FormatError, quoted
from game.formats.xgid import Diagram, diagram_of, implied_terms
from game.i18n import _
from game.rules import BAR, MONEY, POINTS, Cube, Owner, Position, Roll, Situation, Variant, opposite, side
from game.table import State, other

# Five numbers, two names and the rest; or two names and the rest. One that is cut off is found too, to say so.
SNOWIE = re.compile(r"(?<![0-9])((?:[0-9]{1,5};\s*){5})[^;]*;[^;]*((?:;\s*-?[0-9]{1,6}){5,})")
FIBS = re.compile(r"(?i)board:[^:]*:[^:]*((?::\s*-?[0-9]{1,6}){5,})")
SNOWIE_NUMBERS, FIBS_NUMBERS = 38, 50
SNOWIE_FIELDS = 28  # At the end of a Snowie position: a bar, 24 points, the other bar, two dice.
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


def write_misplay(state: State) -> str:
    """Snowie's text, from the side now on roll but with the other's turn: GNU Backgammon reads it so."""
    situation = state.situation
    owner = 0 if state.cube_owner is None else 1 if state.cube_owner == state.turn else -1
    head = [state.terms.length, 0, 0, 0, other(state.turn), "A", "B", int(state.crawford)]
    head += [situation.my_score, situation.their_score, state.cube_value, owner]
    mine, theirs = situation.position.mine, situation.position.theirs
    board = [-theirs[BAR], *(mine[point] - theirs[opposite(point)] for point in POINTS), mine[BAR]]
    return "".join(f"{field};" for field in (*head, *board, 0, 0))


def read_misplay(text: str, checkers: int) -> Position:
    """The board that ends the Snowie text in a .mat file's `Illegal play (…)`."""
    fields = text.rpartition(")")[0].strip("; ").split(";")[-SNOWIE_FIELDS:]
    if len(fields) < SNOWIE_FIELDS or not all(re.fullmatch(r" *-?[0-9]{1,2}", field) for field in fields):
        raise FormatError(_("cannot read the position in {text}").format(text=quoted(text)))
    return read_signed_board([int(field) for field in fields], checkers)


def read_signed_board(counts: Sequence[int], checkers: int) -> Position:
    """As most programs store it: the other side's bar, points 1 to 24 with that side negative, and our bar."""
    mine = {point: counts[point] for point in POINTS if counts[point] > 0} | {BAR: abs(counts[BAR])}
    theirs = {opposite(point): -counts[point] for point in POINTS if counts[point] < 0} | {BAR: abs(counts[0])}
    return Position(side(mine, checkers), side(theirs, checkers))


def _numbers(text: str, count: int, program: str) -> list[int]:
    numbers = [int(number) for number in re.findall("-?[0-9]+", text)]
    if len(numbers) < count:
        raise FormatError(_("the {program} position is cut off").format(program=program))
    return numbers[:count]


def _roll(*dice: int) -> Roll | None:
    return Roll.from_json(dice) if any(dice) else None
