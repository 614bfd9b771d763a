"""XGID, eXtreme Gammon's one-line position, with an eleventh field for Plakoto's pins.

    XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:0
         board:cube:owner:turn:dice:score:score:crawford:length:cube limit[:pins]

The board shows the pinners. `pins` lists the points, in the bottom side's numbering, with a checker under them: `1,19`.
"""

import re
from typing import NamedTuple

from game.formats.errors import FormatError, quoted, reading
from game.i18n import _
from game.rules import (
    BAR,
    CUBE_LIMIT,
    MONEY,
    POINTS,
    STANDARD,
    VARIANTS,
    Cube,
    Owner,
    Position,
    Roll,
    Situation,
    Terms,
    Variant,
    opposite,
    side,
)
from game.rules.situation import HIGHEST_SCORE
from game.rules.terms import LONGEST

LONGEST_ID = 200
LARGEST_EXPONENT = 15
BOARD_LENGTH = 26
# In the place of the dice. The cube's fields are as they were before the double.
DOUBLED = "D"
REDOUBLED = {"B": 4, "R": 8}  # Beavered and raccooned, with what that multiplies the cube by.
JACOBY, BEAVERS = 1, 2  # In money play, the bits of the Crawford field.


class Diagram(NamedTuple):
    """A situation, and which way up it was given."""

    situation: Situation
    mover_on_top: bool = False

    @property
    def doubled(self) -> bool:
        return isinstance(self, PendingDouble)


class PendingDouble(Diagram):
    """The side on roll has doubled, and the other must take or pass."""


def implied_terms(length: int, variant: Variant, *, cube: bool, koks: bool | None = None) -> Terms:
    """No ID says whether a koks counts. Unless told, it does in money play and with a cube, in a game that has one."""
    return Terms(length, variant, cube, variant.koks and (cube or length == MONEY if koks is None else koks))


def rules_that_apply(terms: Terms) -> Terms:
    """Programs keep the Jacoby rule and beavers switched on where they mean nothing."""
    return terms if terms.length == MONEY and terms.cube else terms._replace(jacoby=False, beavers=False)


def write_board(position: Position, variant: Variant = STANDARD) -> str:
    """The 26 characters of a position, with its own side at the bottom."""
    letters = [_letter("a", position.theirs[BAR])]
    for point in POINTS:
        mine = 0 if point in position.my_pinned else position.mine[point]
        letters.append(_letter("A", mine) if mine else _letter("a", position.theirs[variant.opposite(point)]))
    return "".join(letters) + _letter("A", position.mine[BAR])


def write_pins(position: Position) -> str:
    return ",".join(map(str, sorted(position.my_pinned | set(map(opposite, position.their_pinned)))))


def write_xgid(situation: Situation, *, mover_on_top: bool = False, doubled: bool = False) -> str:
    bottom, terms = situation.flipped() if mover_on_top else situation, situation.terms
    money_rules = (JACOBY if terms.has_jacoby else 0) + (BEAVERS if terms.beavers else 0)
    fields = [
        write_board(bottom.position, terms.variant),
        bottom.cube.value.bit_length() - 1,
        {Owner.NOBODY: 0, Owner.MOVER: 1, Owner.OTHER: -1}[bottom.cube.owner],
        -1 if mover_on_top else 1,
        DOUBLED if doubled else situation.roll or "00",
        bottom.my_score,
        bottom.their_score,
        money_rules if terms.length == MONEY else int(bottom.crawford),
        terms.length,
        max(CUBE_LIMIT, bottom.cube.value).bit_length() - 1 if terms.cube else 0,
    ]
    if pins := write_pins(bottom.position):
        fields.append(pins)
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(
    text: str, variant: Variant | None = None, *, koks: bool | None = None, about_cube: bool = False
) -> Diagram:
    """An XGID does not name its variant. Unless told, it is the standard game, or Plakoto if it has pins."""
    if len(text) > LONGEST_ID:
        raise FormatError(_("an XGID has at most {most} characters").format(most=LONGEST_ID))
    fields = [field.strip() for field in re.sub(r"(?i)^\s*xgid\s*[=:]", "", text).split(":")]
    if len(fields) not in (10, 11):
        cause = _("an XGID has 10 fields between colons, and {text} has {count}")
        raise FormatError(cause.format(text=quoted(text.strip()), count=len(fields)))
    board, cube, owner, turn, dice, bottom_score, top_score, crawford, match_length, limit, *pins = fields
    pinned = frozenset(_number(pin, _("pinned point"), 1, 24) for pin in "".join(pins).split(",") if pin)
    variant = variant or (next(each for each in VARIANTS.values() if each.pins) if pinned else STANDARD)
    length = _number(match_length, _("length"), MONEY, LONGEST)
    # We write a limit of 0 for no cube, and other programs for no limit.
    shows_cube = dice in (DOUBLED, *REDOUBLED) or any(field != "0" for field in (cube, owner, crawford))
    has_cube = _number(limit, _("cube limit"), 0, LARGEST_EXPONENT) > 0 or shows_cube or about_cube
    if turn not in ("1", "-1"):
        raise FormatError(_("the XGID's turn must be 1 or -1, not {text}").format(text=quoted(turn)))
    flags = _number(crawford, _("Crawford field"), 0, JACOBY + BEAVERS if length == MONEY else 1)
    terms = implied_terms(length, variant, cube=has_cube, koks=koks)
    terms = rules_that_apply(terms._replace(jacoby=bool(flags & JACOBY), beavers=bool(flags & BEAVERS)))
    owners = {0: Owner.NOBODY, 1: Owner.MOVER, -1: Owner.OTHER}
    with reading():
        bottom = Situation(
            read_board(board, variant, pinned),
            None,
            terms,
            Cube(2 ** _number(cube, _("cube"), 0, LARGEST_EXPONENT), owners[_number(owner, _("cube owner"), -1, 1)]),
            _number(bottom_score, _("score"), 0, HIGHEST_SCORE),
            _number(top_score, _("score"), 0, HIGHEST_SCORE),
            bool(flags) and length != MONEY,
        ).checked()
    mover = bottom if turn == "1" else bottom.flipped()
    if factor := REDOUBLED.get(dice):
        mover = mover._replace(cube=Cube(min(factor * mover.cube.value, 2**LARGEST_EXPONENT), Owner.OTHER))
    return diagram_of(mover._replace(roll=_read_dice(dice), started=False), turn == "-1", dice == DOUBLED)


def diagram_of(situation: Situation, mover_on_top: bool, doubled: bool) -> Diagram:
    if doubled and not situation.may_double:
        raise FormatError(_("a double is pending, but the side on roll may not double"))
    return (PendingDouble if doubled else Diagram)(situation, mover_on_top)


def _letter(first: str, count: int) -> str:
    return chr(ord(first) + count - 1) if count else "-"


def _number(text: str, name: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"-?[0-9]+", text.strip()) or not lowest <= int(text) <= highest:
        cause = _("the XGID's {name} must be from {lowest} to {highest}, not {text}")
        raise FormatError(cause.format(name=name, lowest=lowest, highest=highest, text=quoted(text)))
    return int(text)


def _read_dice(text: str) -> Roll | None:
    if text in ("00", DOUBLED, *REDOUBLED):
        return None
    if not re.fullmatch("[1-6]{2}", text):
        cause = _("the XGID's dice must be 00 or two digits from 1 to 6, not {text}")
        raise FormatError(cause.format(text=quoted(text)))
    return Roll(*map(int, text))


def read_board(board: str, variant: Variant, pinned: frozenset[int] = frozenset()) -> Position:
    if len(board) != BOARD_LENGTH:
        raise FormatError(_("the XGID's board must have 26 characters, not {count}").format(count=len(board)))
    if wrong := re.search("[^-A-Oa-o]", board):
        raise FormatError(_("the XGID's board has {text}, which is no count of checkers").format(text=repr(wrong[0])))
    if board[0].isupper() or board[BAR].islower():
        raise FormatError(_("the XGID's board has a checker on the other side's bar"))
    counts = {point: ord(letter.upper()) - ord("A") + 1 for point, letter in enumerate(board) if letter != "-"}
    mine = {point: count for point, count in counts.items() if board[point].isupper()}
    theirs = {variant.opposite(point): count for point, count in counts.items() if board[point].islower()}
    if empty := [point for point in pinned if board[point] == "-"]:
        raise FormatError(_("the XGID has a pin on point {point}, which is empty").format(point=min(empty)))
    my_pinned = frozenset(pinned - mine.keys())
    their_pinned = frozenset(map(opposite, pinned - my_pinned))
    mine |= dict.fromkeys(my_pinned, 1)
    theirs |= dict.fromkeys(their_pinned, 1)
    return Position(side(mine, variant.checkers), side(theirs, variant.checkers), my_pinned, their_pinned)
