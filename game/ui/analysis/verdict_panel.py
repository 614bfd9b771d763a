"""What is said beside the board about one decision: its mark, the reason, and the choices with their figures."""

from markupsafe import Markup

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.coach import Decision, Kind, Verdict
from game.coach.reasons.claims import Reason, WorstReply
from game.formats.notation import notation
from game.i18n import _, pgettext
from game.rules import Play, Terms
from game.ui.analysis.figures import SIGNS, chip, describe, mark_name, percent, roll_text, signed
from game.ui.analysis.reason_words import answer, sentence
from game.ui.shell.markup import joined, row, table, tag

NEGLIGIBLE = 0.0005  # Rounds to no loss at all.
NOTABLE_LUCK = 0.3


def action_name(kind: Kind, *, yes: bool) -> str:
    if kind == Kind.TAKE:
        return _("Take") if yes else _("Pass")
    return _("Double") if yes else _("No double")


def choice_name(decision: Decision) -> str:
    if decision.play:
        return notation(decision.play.steps) or _("No move")
    return action_name(decision.kind, yes=decision.yes)


def first_shown(decision: Decision, verdict: Verdict | None) -> Play | None:
    """The play to draw until another is picked: the one made, unless there is a better one to learn from."""
    return verdict.best if verdict and (verdict.mark or not decision.play) else decision.play


def panel(decision: Decision, verdict: Verdict | None, name: str, *, made: bool, is_own: bool = False) -> Markup:
    """`made` says that the choice has been made, and so can be marked. Without a verdict there is only the heading."""
    heading = tag(
        "p.heading",
        tag("span.who", chip(decision.seat), name),
        tag("strong", _what(decision, made)),
        _badge(verdict) if verdict and made else "",
    )
    setting = tag("p.note", describe(decision.situation, flipped=decision.kind == Kind.TAKE))
    if verdict is None:
        return joined([heading, setting])
    lead = answer(verdict)
    reasons = tag("div.reasons", tag("p.reason", lead), reason_list(verdict, is_own=is_own)) if lead else ""
    if decision.kind == Kind.PLAY:
        return joined([heading, reasons, _plays(verdict), _luck(verdict), setting])
    chances = _chances(verdict.chances, decision.situation.terms)
    if not (verdict.cube and decision.situation.may_double):
        return joined([heading, chances, setting])
    return joined([heading, reasons, _cube_choices(decision, verdict.cube), chances, setting])


def _what(decision: Decision, made: bool) -> str:
    if roll := decision.situation.roll:
        return f"{roll_text(roll)}: {choice_name(decision)}" if made else roll_text(roll)
    if made:
        return choice_name(decision)
    return _("Take or pass?") if decision.kind == Kind.TAKE else _("Before the roll")


def _badge(verdict: Verdict) -> Markup:
    play = verdict.decision.play
    if mark := verdict.mark:
        sign = tag("span", SIGNS[mark], aria_hidden="true")
        return tag(f"span.badge.{mark}", sign, f" {mark_name(mark)} {signed(-verdict.loss)}")
    if play and len(verdict.plays) < 2:
        return tag("span.badge", _("Forced"))
    return tag("span.badge.good", _("Best") if verdict.loss < NEGLIGIBLE else f"{_('Good')} {signed(-verdict.loss)}")


def reason_list(verdict: Verdict, *, is_own: bool) -> Markup:
    def item(reason: Reason) -> Markup:
        text = sentence(reason, verdict, is_own=is_own).replace("-", "-\N{WORD JOINER}")  # A roll stays on one line.
        if not isinstance(reason, WorstReply):
            return tag("li", text)
        label = _("Show {roll}").format(roll=roll_text(reason.roll))
        return tag("li", text, " ", tag("button.reply", label, type="button", aria_pressed="false"))

    return tag("ul", *map(item, verdict.reasons or ()), aria_busy="true" if verdict.reasons is None else None)


def _luck(verdict: Verdict) -> Markup:
    if abs(verdict.luck) < NOTABLE_LUCK:
        return Markup()
    sentence = _("A lucky roll: {luck}.") if verdict.luck > 0 else _("An unlucky roll: {luck}.")
    return tag("p.note", sentence.format(luck=signed(verdict.luck, 2)))


def _plays(verdict: Verdict) -> Markup:
    decision, shown = verdict.decision, first_shown(verdict.decision, verdict)
    has_mars = decision.situation.terms.mars_value > 1

    def line(rank: int, ranked: RankedPlay) -> Markup:
        play, chances = ranked.play, ranked.chances
        was_made = decision.play is not None and decision.play.result == play.result
        choice = tag(
            "label",
            tag("input", type="radio", name="play", value=rank, checked=bool(shown and shown.result == play.result)),
            tag("span", notation(play.steps) or _("No move")),
            tag("span.made", _("played")) if was_made else "",
        )
        figures = (chances.win, chances.mars, chances.lose_mars) if has_mars else (chances.win,)
        loss = signed(ranked.equity - verdict.plays[0].equity) if rank else ""
        return row(choice, *(f"{100 * chance:z.1f}" for chance in figures), signed(ranked.equity), loss)

    mars = [_("Gammon %"), pgettext("gammons lost, in per cent", "Against")] if has_mars else []
    headings = [pgettext("a way to move", "Play"), _("Win %"), *mars, _("Equity"), pgettext("equity", "Loss")]
    return tag("form", table("choices.plays", headings, (line(*each) for each in enumerate(verdict.plays))))


def _cube_choices(decision: Decision, cube: CubeEquities) -> Markup:
    """Equities are the deciding side's."""
    if decision.kind == Kind.TAKE:
        choices = {_("Take"): -cube.take, _("Pass"): -cube.passed}
        best = 0 if cube.action.take else 1
    else:
        choices = {_("No double"): cube.no_double, _("Double, take"): cube.take, _("Double, pass"): cube.passed}
        best = (1 if cube.action.take else 2) if cube.action.double else 0
    rows = (
        row(name, tag("b", "✓ ", signed(equity)) if index == best else signed(equity))
        for index, (name, equity) in enumerate(choices.items())
    )
    return table("choices", [_("Cube"), _("Equity")], rows)


def _chances(chances: Chances, terms: Terms) -> Markup:
    count = terms.koks_value  # A column for each kind of win that counts.
    rows = (
        row(name, *map(percent, side[:count])) for name, side in ((_("Win"), chances), (_("Lose"), chances.flipped()))
    )
    return table(
        "choices", [_("Chances"), *(_("In all"), _("Gammon"), pgettext("a triple win", "Backgammon"))[:count]], rows
    )
