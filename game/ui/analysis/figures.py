"""Numbers and marks, written the same way wherever they appear."""

from markupsafe import Markup

from game.coach import Mark
from game.i18n import _
from game.rules import MONEY, Roll, Situation, Terms
from game.ui.shell.markup import tag
from game.ui.shell.names import special_rules

SIGNS = {Mark.DOUBTFUL: "?!", Mark.BAD: "?", Mark.BLUNDER: "??"}
NOTHING = "\N{EN DASH}"


def signed(value: float, decimals: int = 3) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def percent(chance: float, decimals: int = 1) -> str:
    return _("{number}%").format(number=f"{100 * chance:z.{decimals}f}")  # xgettext:no-python-format


def pr_text(pr: float | None) -> str:
    return NOTHING if pr is None else f"{pr:.1f}"


def roll_text(roll: Roll) -> str:
    return f"{roll.high}-{roll.low}"


def terms_text(terms: Terms) -> str:
    length = _("Money play") if terms.length == MONEY else _("Match to {length}").format(length=terms.length)
    return " · ".join([length, *special_rules(terms)])


def describe(situation: Situation, *, flipped: bool = False) -> str:
    """The terms, the score and the race, for the side on roll or, if `flipped`, for the other."""
    seen = situation.flipped() if flipped else situation
    terms = terms_text(seen.terms._replace(cube=False, koks=False))
    score = _("Score {mine} : {theirs}").format(mine=seen.my_score, theirs=seen.their_score)
    race = _("Pips {mine} : {theirs}").format(mine=seen.position.my_pips, theirs=seen.position.their_pips)
    return " · ".join([terms, score, _("Crawford game"), race] if seen.crawford else [terms, score, race])


def mark_name(mark: Mark) -> str:
    return {Mark.DOUBTFUL: _("Doubtful"), Mark.BAD: _("Bad"), Mark.BLUNDER: _("Blunder")}[mark]


def mark_sign(mark: Mark) -> Markup:
    return tag(f"span.sign.{mark}", SIGNS[mark], role="img", aria_label=mark_name(mark))


def chip(seat: int) -> Markup:
    """A small checker of this seat's colour."""
    return tag(f"span.chip.seat-{seat}")


def tile(label: object, figure: str, note: str = "") -> Markup:
    return tag("div.tile", tag("span.label", label), tag("strong", figure), tag("span.note", note))
