"""Numbers and marks, written the same way wherever they appear."""

from game.coach import Mark
from game.i18n import _
from game.rules import MONEY, Roll, Terms
from game.ui.markup import Html, tag
from game.ui.names import special_rules

SIGNS = {Mark.DOUBTFUL: "?!", Mark.BAD: "?", Mark.BLUNDER: "??"}
NOTHING = "\N{EN DASH}"


def percent(chance: float, decimals: int = 1) -> str:
    return _("{number}%").format(number=f"{100 * chance:z.{decimals}f}")  # xgettext:no-python-format


def signed(value: float, decimals: int = 3) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def pr_text(pr: float | None) -> str:
    return NOTHING if pr is None else f"{pr:.1f}"


def roll_text(roll: Roll) -> str:
    return f"{roll.high}-{roll.low}"


def terms_text(terms: Terms) -> str:
    length = _("Money play") if terms.length == MONEY else _("Match to {length}").format(length=terms.length)
    return " · ".join([length, *special_rules(terms)])


def mark_name(mark: Mark) -> str:
    return {Mark.DOUBTFUL: _("Doubtful"), Mark.BAD: _("Bad"), Mark.BLUNDER: _("Blunder")}[mark]


def mark_sign(mark: Mark) -> Html:
    return tag(f"span.sign.{mark}", SIGNS[mark], role="img", aria_label=mark_name(mark))


def chip(seat: int) -> Html:
    """A small checker of this seat's colour."""
    return tag(f"span.chip.seat-{seat}")


def tile(label: object, figure: str, note: str = "") -> Html:
    return tag("div.tile", tag("span.label", label), tag("strong", figure), tag("span.note", note))
