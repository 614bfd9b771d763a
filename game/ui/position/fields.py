"""The controls for all of a position but its checkers: what each shows, and what changing it does."""

from game.i18n import _
from game.rules import CUBE_LIMIT, LONGEST_OFFERED, MONEY, ROLLS, Owner, Roll
from game.ui.analysis.figures import roll_text
from game.ui.position.setup import GAMES, Setup
from game.ui.shell.names import special_rules, variant_name

NOT_ROLLED, DOUBLED = "00", "D"


def with_field(setup: Setup, name: str, value: str | bool) -> Setup:
    if isinstance(value, bool):
        return setup.changed(**{name: value})
    match name:
        case "turn":
            return setup.with_turn(int(value))
        case "dice" if value in (NOT_ROLLED, DOUBLED):
            return setup.with_dice(None, doubled=value == DOUBLED)
        case "dice":
            return setup.with_dice(Roll(*map(int, value)))
        case "game":
            return setup.with_game(value)
        case "cube":
            return setup.with_cube(int(value))
        case "owner":
            return setup.changed(cube=setup.bottom.cube._replace(owner=Owner(value)))
    return setup.changed(**{name: int(value) if value.isdecimal() and len(value) < 10 else 0})


def values(setup: Setup) -> dict[str, object]:
    """A switch's is True or False."""
    _position, roll, terms, cube, mine, theirs, crawford, _started = setup.bottom
    return {
        "turn": setup.turn, "dice": DOUBLED if setup.doubled else roll or NOT_ROLLED, "game": setup.game,
        "length": terms.length, "cube": cube.value if terms.cube else 0, "owner": cube.owner,
        "my_score": mine, "their_score": theirs,
        "crawford": crawford, "koks": terms.koks, "jacoby": terms.jacoby, "beavers": terms.beavers,
    }  # fmt: skip


def options(setup: Setup) -> dict[str, dict[str, str]]:
    """For each list, its values and their words."""
    terms, may_double = setup.bottom.terms, setup.situation._replace(roll=None).may_double
    dice = {NOT_ROLLED: _("Before the roll")} | ({DOUBLED: _("Has doubled")} if may_double else {})
    lengths = {*range(1, LONGEST_OFFERED + 1), terms.length} - {MONEY}
    cubes = {2**power for power in range(CUBE_LIMIT.bit_length())} | {setup.bottom.cube.value}
    return {
        "dice": dice | {str(roll): roll_text(roll) for roll in reversed(ROLLS)},
        "game": {key: " · ".join(special_rules(game)) or variant_name(game.variant) for key, game in GAMES.items()},
        "length": {str(MONEY): _("Money play")} | _numbers(lengths),
        "cube": {"0": _("No cube")} | ({} if terms._replace(cube=True).conflict() else _numbers(cubes)),
    }


def offered(setup: Setup) -> dict[str, bool]:
    """The controls that apply to some positions only."""
    terms = setup.bottom.terms
    money_rules = dict.fromkeys(("jacoby", "beavers"), terms.cube and terms.length == MONEY)
    has_koks = not terms._replace(koks=True).conflict()
    return money_rules | {"crawford": setup.may_be_crawford, "koks": has_koks, "owner": setup.bottom.cube.value > 1}


def _numbers(numbers: set[int]) -> dict[str, str]:
    return {str(number): str(number) for number in sorted(numbers)}
