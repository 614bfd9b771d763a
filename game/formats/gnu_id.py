"""GNU Backgammon's ID: `4HPwATDgc/ABMA:cAkAAAAAAAAA`, a Position ID and a Match ID, each bits in base 64."""

import binascii
import re

from game.formats.errors import FormatError
from game.formats.xgid import Diagram, diagram_of, implied_terms
from game.i18n import _
from game.rules import BAR, MONEY, STANDARD, Cube, GameError, Owner, Position, Roll, Situation, Variant, side
from game.rules.roll import FACES
from game.rules.terms import LONGEST

# Spare bits are zero, which leaves each ID few last letters, and so tells it from a word of the same length.
BITS, EDGE = "[A-Za-z0-9+/]", r"[\w+/]"
POSITION_ID = re.compile(
    rf"""(?:(?<!{EDGE})|(?<=/)(?={BITS}{{14}}:)|(?<=/)(?={BITS}*AA))  # In a link's path, it takes more to tell.
    (?![A-Z]?[a-z]+(?!{EDGE})){BITS}{{13}}[AQgw](?!{EDGE})""",
    re.VERBOSE,
)
MATCH_ID = re.compile(rf"(?<!{EDGE}){BITS}{{11}}[A-H](?!{EDGE})")
POSITION_LABEL = re.compile(r"(?i)position[ _]?id\s*[:=]")
MATCH_LABEL = re.compile(r"(?i)match[ _]?id\s*[:=]\s*")
MATCH_ID_DUE = re.compile(rf"\s*:\s*|[\s,;]+(?={BITS}*AA)")  # What follows a Position ID when there is a Match ID.
POSITION_BYTES, MATCH_BYTES = 10, 9

# The Match ID's fields and their widths in bits, lowest first. Player 1 is at the bottom.
FIELDS = {
    "cube": 4, "owner": 2, "on_roll": 1, "crawford": 1, "state": 3, "to_act": 1, "doubled": 1, "resigned": 2,
    "first_die": 3, "second_die": 3, "length": 15, "score_0": 15, "score_1": 15, "no_jacoby": 1,
}  # fmt: skip
CENTRED = 3
PLAYING, LAST_STATE = 1, 4
BEFORE_THE_ROLL = dict.fromkeys(FIELDS, 0) | {"owner": CENTRED, "on_roll": 1, "no_jacoby": 1}


def write_gnu_id(situation: Situation, *, mover_on_top: bool = False, doubled: bool = False) -> str:
    position, roll, terms, cube, my_score, their_score, crawford, _started = situation
    if position.my_pinned or position.their_pinned:
        raise FormatError(_("a GNU Backgammon ID cannot show a pin"))
    mover = int(not mover_on_top)
    first_die, second_die = (roll.high, roll.low) if roll else (0, 0)
    values = {
        "cube": cube.value.bit_length() - 1,
        "owner": {Owner.NOBODY: CENTRED, Owner.MOVER: mover, Owner.OTHER: 1 - mover}[cube.owner],
        "on_roll": mover,
        "crawford": crawford,
        "state": PLAYING,
        "to_act": mover ^ doubled,
        "doubled": doubled,
        "first_die": first_die,
        "second_die": second_die,
        "length": terms.length,
        f"score_{mover}": my_score,
        f"score_{1 - mover}": their_score,
        "no_jacoby": not terms.has_jacoby,
    }
    if max(my_score, their_score) >> FIELDS["score_0"]:
        raise FormatError(_("the score is too high for a GNU Backgammon ID"))
    match_bits = "".join(f"{values.get(name, 0):0{width}b}"[::-1] for name, width in FIELDS.items())
    position_bits = "".join("1" * count + "0" for count in position.theirs[1:] + position.mine[1:])
    return f"{_encode(position_bits, POSITION_BYTES)}:{_encode(match_bits, MATCH_BYTES)}"


def read_gnu_id(text: str, variant: Variant | None = None, *, koks: bool | None = None) -> Diagram:
    """A Position ID alone is money play, before the roll. The ID cannot say that there is no cube."""
    position_id = POSITION_ID.search(text)
    if not position_id:
        raise FormatError(_("a GNU Backgammon ID starts with a Position ID of 14 characters"))
    variant = variant or STANDARD
    values = _find_match_id(text, position_id.end())
    mover, length, dice = values["on_roll"], values["length"], (values["first_die"], values["second_die"])
    owner = {mover: Owner.MOVER, 1 - mover: Owner.OTHER}.get(values["owner"], Owner.NOBODY)
    terms = implied_terms(length, variant, cube=True, koks=koks)
    try:
        situation = Situation(
            _read_position_id(position_id[0], variant.checkers),
            Roll.from_json(dice) if any(dice) else None,
            terms._replace(jacoby=length == MONEY and not values["no_jacoby"]),
            Cube(2 ** values["cube"], owner),
            values[f"score_{mover}"],
            values[f"score_{1 - mover}"],
            bool(values["crawford"]) and length != MONEY,
        ).checked()
    except GameError as error:
        raise FormatError(_("not a possible GNU Backgammon ID: {cause}").format(cause=error)) from None
    return diagram_of(situation, not mover, bool(values["doubled"]))


def _find_match_id(text: str, position_end: int) -> dict[str, int]:
    """Where a label or a colon promises one, it must be whole. Elsewhere only a possible one is taken for it."""
    if due := MATCH_ID_DUE.match(text, position_end) or MATCH_LABEL.search(text):
        found = MATCH_ID.match(text, due.end())
        if not (found and (values := _read_match_id(found[0]))):
            raise FormatError(_("the Match ID is damaged: a GNU Backgammon ID ends with a Match ID of 12 characters"))
        return values
    return next(filter(None, map(_read_match_id, MATCH_ID.findall(text))), BEFORE_THE_ROLL)


def _read_position_id(text: str, checkers: int) -> Position:
    """Each point of each side is a 1 for every checker, then a 0. The side not on roll comes first."""
    counts = [len(ones) for ones in _decode(text).split("0")]
    if len(counts) < 2 * BAR or any(counts[2 * BAR :]):
        raise GameError(_("it has too many checkers"))
    theirs, mine = (side(dict(enumerate(counts[start : start + BAR], 1)), checkers) for start in (0, BAR))
    return Position(mine, theirs)


def _read_match_id(text: str) -> dict[str, int] | None:
    """None if no match could have it."""
    bits, values = _decode(text), {}
    for name, width in FIELDS.items():
        values[name], bits = int(bits[:width][::-1], 2), bits[width:]
    dice = sorted([values["first_die"], values["second_die"]])
    has_dice_or_none = dice == [0, 0] or 1 <= dice[0] <= dice[1] <= max(FACES)
    return values if has_dice_or_none and values["state"] <= LAST_STATE and values["length"] <= LONGEST else None


def _encode(bits: str, size: int) -> str:
    return binascii.b2a_base64(int(bits[::-1], 2).to_bytes(size, "little")).decode().rstrip("=\n")


def _decode(text: str) -> str:
    return "".join(f"{byte:08b}"[::-1] for byte in binascii.a2b_base64(text + "=" * (-len(text) % 4)))
