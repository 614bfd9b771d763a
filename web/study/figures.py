"""Numbers and marks, written the same way wherever they appear."""

from markupsafe import Markup

from game.coach import Mark
from game.coach.review import Subject
from game.history.results import Result
from game.i18n import _
from game.rules import MONEY, Roll, Terms
from game.ui.markup import tag
from game.ui.names import level_name, special_rules

SIGNS = {Mark.DOUBTFUL: "?!", Mark.BAD: "?", Mark.BLUNDER: "??"}
NOTHING = "\N{EN DASH}"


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


def mark_sign(mark: Mark) -> Markup:
    return tag(f"span.sign.{mark}", SIGNS[mark], role="img", aria_label=mark_name(mark))


def chip(seat: int) -> Markup:
    """A small checker of this seat's colour."""
    return tag(f"span.chip.seat-{seat}")


def tile(label: object, figure: str, note: str = "") -> Markup:
    return tag("div.tile", tag("span.label", label), tag("strong", figure), tag("span.note", note))


def subject_title(subject: Subject) -> str:
    state, names, (first, second) = subject.record.match.state, subject.names, subject.seats
    return f"{names[first]} {state.score[first]} : {state.score[second]} {names[second]} · {terms_text(state.terms)}"


def opponent_name(result: Result) -> str:
    return level_name(result.level) if result.level else result.friend


def subject_of_result(result: Result) -> Subject:
    you, opponent = _("You"), opponent_name(result)
    return Subject(result.record(), (opponent, you) if result.seat else (you, opponent), result.seat)
