"""The controls for all of a position but its checkers."""

from collections.abc import Callable, Mapping
from typing import Any

from game.i18n import _
from game.rules import CUBE_LIMIT, LONGEST_OFFERED, MONEY, ROLLS, Owner, Roll
from game.ui.analysis.figures import roll_text
from game.ui.position.editor import GAMES, Setup
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import special_rules, variant_name
from web.shell.dom import element, fill, is_news, listen, update

NOT_ROLLED, DOUBLED = "00", "D"
SWITCHES = ("crawford", "koks", "jacoby", "beavers")


def install(current: Callable[[], Setup], change: Callable[[Setup], None]) -> None:
    listen(element("position-fields"), "change", lambda event: change(_changed(current(), event.target)))


def _changed(setup: Setup, control: Any) -> Setup:
    name, value = control.name, control.value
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
        case "length" | "my_score" | "their_score":
            return setup.changed(**{name: int(value) if value.isdecimal() and len(value) < 10 else 0})
    return setup.changed(**{name: control.checked})


def show(setup: Setup) -> None:
    bottom, form = setup.bottom, element("position-fields").elements
    terms, cube = bottom.terms, bottom.cube
    may_double = setup.situation._replace(roll=None).may_double
    dice = {NOT_ROLLED: _("Before the roll")} | ({DOUBLED: _("Has doubled")} if may_double else {})
    dice |= {str(roll): roll_text(roll) for roll in reversed(ROLLS)}
    _select("dice", dice, DOUBLED if setup.doubled else str(bottom.roll or NOT_ROLLED))
    games = {key: " · ".join(special_rules(game)) or variant_name(game.variant) for key, game in GAMES.items()}
    _select("game", games, setup.game)
    lengths = {str(each): str(each) for each in sorted({*range(1, LONGEST_OFFERED + 1), terms.length} - {MONEY})}
    _select("length", {str(MONEY): _("Money play")} | lengths, str(terms.length))
    values = {2**power for power in range(CUBE_LIMIT.bit_length())} | {cube.value}
    values = set() if terms._replace(cube=True).conflict() else values
    _select(
        "cube", {"0": _("No cube")} | {str(each): str(each) for each in sorted(values)}, str(cube.value * terms.cube)
    )
    shown = {"turn": setup.turn, "owner": cube.owner, "my_score": bottom.my_score, "their_score": bottom.their_score}
    for name, value in shown.items():
        form.namedItem(name).value = str(value)
    for name, is_on in zip(SWITCHES, (bottom.crawford, terms.koks, terms.jacoby, terms.beavers), strict=True):
        form.namedItem(name).checked = is_on
    is_money = terms.cube and terms.length == MONEY
    offered = (setup.may_be_crawford, not terms._replace(koks=True).conflict(), is_money, is_money, cube.value > 1)
    for name, is_offered in zip((*SWITCHES, "owner"), offered, strict=True):
        update(f"position-{name}-field", hidden=not is_offered)


def _select(name: str, options: Mapping[str, str], chosen: str) -> None:
    name = f"position-{name}"
    if is_news(name, "options", options):
        fill(name, joined(tag("option", text, value=value) for value, text in options.items()))
    element(name).value = chosen
