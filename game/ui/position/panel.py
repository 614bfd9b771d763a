"""What is said beside the editor: a position's analysis, and its rollout. Figures are the deciding side's."""

from markupsafe import Markup

from game.ai.answers import Chances, CubeEquities
from game.ai.rollout import PASS, ChoiceEstimate, RolloutTally
from game.coach import Decision, Kind
from game.coach.judge import SHOWN
from game.coach.position import Analysis
from game.coach.window import Window
from game.formats.notation import notation
from game.i18n import _, ngettext, pgettext
from game.rules import Play
from game.ui.analysis.figures import NOTHING, percent, roll_text, signed
from game.ui.analysis.verdict_panel import panel
from game.ui.shell.markup import joined, row, share, table, tag

CLOSE = 0.04  # Plays within this of the best are ticked for a rollout, and the best two in any case.

_FEWEST_FOR_AN_INTERVAL = 12  # The spread of fewer games says too little of the true one.


def side_name(seat: int) -> str:
    """The board may stand on end, and either colour may be the player's own, so neither names a side."""
    return _("Opponent") if seat else _("Player")


def question_text(decision: Decision) -> str:
    """For a picture, which gives no answer away."""
    if roll := decision.situation.roll:
        text = _("Opponent to play {roll}") if decision.seat else _("Player to play {roll}")
        return text.format(roll=roll_text(roll))
    if decision.kind == Kind.TAKE:
        return _("Opponent is doubled. Take or pass?") if decision.seat else _("Player is doubled. Take or pass?")
    if decision.situation.may_double:
        return _("Opponent on roll. Cube action?") if decision.seat else _("Player on roll. Cube action?")
    return _("Opponent on roll") if decision.seat else _("Player on roll")


def headline(analysis: Analysis) -> str:
    verdict = analysis.verdict
    if verdict.best:
        answer = play_name(verdict.best)
    elif verdict.cube and verdict.decision.situation.may_double:
        answer = cube_answer(verdict.decision, verdict.cube)
    else:
        answer = _("Before the roll")
    return _("{answer} · {side} wins {chance}").format(
        answer=answer, side=side_name(verdict.decision.seat), chance=percent(verdict.chances.win)
    )


def cube_answer(decision: Decision, cube: CubeEquities) -> str:
    double, take = cube.action
    beaver = cube.should_beaver
    if decision.kind == Kind.TAKE:
        return _("Beaver") if beaver else _("Take") if take else _("Pass")
    if double:
        return _("Double, beaver") if beaver else _("Double, take") if take else _("Double, pass")
    return _("No double, beaver") if beaver else _("No double, take") if take else _("Too good to double, pass")


def analysis_panel(analysis: Analysis) -> Markup:
    verdict, decision = analysis.verdict, analysis.verdict.decision
    parts = [panel(decision, verdict, side_name(decision.seat), made=False)]
    if cube := verdict.cube:
        parts += [_beaver(decision, cube), _match_chances(analysis, cube)]
    if analysis.window and analysis.plain_window:
        parts.append(_windows(decision, analysis.window, analysis.plain_window))
    return joined(parts)


def _beaver(decision: Decision, cube: CubeEquities) -> Markup:
    if not (decision.situation.may_double and cube.should_beaver):
        return Markup()
    text = _(
        "The side that is doubled is the favourite with the cube, so it should beaver: that is worth {equity} to it."
    )
    return tag("p.reason", text.format(equity=signed(-cube.beaver)))


def _match_chances(analysis: Analysis, cube: CubeEquities) -> Markup:
    decision = analysis.verdict.decision
    if analysis.match_chances is None:
        return Markup()
    if decision.kind == Kind.TAKE:
        equities = {_("Take"): cube.take, _("Pass"): cube.passed}
    elif decision.situation.may_double:
        equities = {_("No double"): cube.no_double, _("Double, take"): cube.take, _("Double, pass"): cube.passed}
    else:
        equities = {_("Before the roll"): cube.no_double}
    chances = {name: analysis.match_chance(equity) for name, equity in equities.items()}
    rows = (row(name, percent(1 - each if decision.kind == Kind.TAKE else each)) for name, each in chances.items())
    return table("choices", [_("Winning the match"), side_name(decision.seat)], rows)


def _windows(decision: Decision, window: Window, plain: Window) -> Markup:
    doubler = 1 - decision.seat if decision.kind == Kind.TAKE else decision.seat
    sides = {"doubler": side_name(doubler), "taker": side_name(1 - doubler)}
    edges = {
        _("{doubler} doubles from"): (window.opens, plain.opens),
        _("{doubler} cashes from"): (window.closes, plain.closes),
        _("{doubler} is too good from"): (window.too_good, plain.too_good),
        _("Take point for {taker}"): (window.take_point, plain.take_point),
    }
    rows = (
        row(name.format(**sides), *(NOTHING if edge is None else percent(edge) for edge in pair))
        for name, pair in edges.items()
    )
    note = _(
        "These are chances of winning the game, at this score. “Here” is an estimate with this position's gammons and"
        " a later redouble. “Plain” counts neither."
    )
    return table("choices", [_("Doubling window"), _("Here"), _("Plain")], rows) + tag("p.note", note)


def rolls_table(analysis: Analysis) -> Markup:
    """From the side on roll, and after the take if it has doubled."""
    decision = analysis.verdict.decision
    rows = (
        row(tag("button.quiet", roll_text(roll), value=roll), play_name(play), _wins(chances), signed(equity))
        for roll, (play, equity, chances, *_depth) in analysis.rolls
    )
    headings = [pgettext("of the dice", "Roll"), pgettext("a way to move", "Play"), _("Win %"), _("Equity")]
    note = tag("p.note", _("For the side that doubled, after a take.")) if decision.kind == Kind.TAKE else ""
    return joined([note, table("choices", headings, rows)])


def play_choices(analysis: Analysis) -> Markup:
    def choice(rank: int) -> Markup:
        play, loss = analysis.plays[rank].play, analysis.plays[0].equity - analysis.plays[rank].equity
        box = tag(
            "input", type="checkbox", name="rolled", value=rank, checked=rank < 2 or (rank < SHOWN and loss < CLOSE)
        )
        return tag("label", box, play_name(play), tag("span.note", signed(-loss) if rank else ""))

    choices = [choice(rank) for rank in range(len(analysis.plays))]
    more = tag("details", tag("summary", _("More plays")), *choices[SHOWN:]) if choices[SHOWN:] else ""
    return joined([*choices[:SHOWN], more])


def rollout_table(tally: RolloutTally, decision: Decision) -> Markup:
    rollout, estimates = tally.rollout, tally.estimates
    passed = ChoiceEstimate(PASS, 0.0, estimates[0].chances)
    if rollout.plays:
        lines = sorted(zip(map(play_name, rollout.plays), estimates, strict=True), key=lambda line: -line[1].equity)
    elif decision.kind == Kind.TAKE:
        lines = [(_("Take"), _flipped(estimates[1])), (_("Pass"), _flipped(passed))]
    elif rollout.choices == 1:
        lines = [(_("Before the roll"), estimates[0])]
    else:
        lines = [(_("No double"), estimates[0]), (_("Double, take"), estimates[1]), (_("Double, pass"), passed)]
    has_intervals = tally.trials >= _FEWEST_FOR_AN_INTERVAL
    margins = [each.margin if has_intervals else 0.0 for _name, each in lines]
    low = min(each.equity - margin for (_name, each), margin in zip(lines, margins, strict=True))
    high = max(each.equity + margin for (_name, each), margin in zip(lines, margins, strict=True))

    def line(name: str, estimate: ChoiceEstimate, margin: float) -> Markup:
        left, middle, right = (share((estimate.equity + way * margin - low) / (high - low or 1)) for way in (-1, 0, 1))
        marks = tag("line", x1=left, x2=right, y1="50%", y2="50%"), tag("circle", cx=middle, cy="50%", r=2.5)
        is_played = estimate.error or rollout.plays or abs(estimate.equity) != PASS
        wins, spread = (_wins(estimate.chances), f"±{margin:.3f}" if has_intervals else "…") if is_played else ("", "")
        return row(
            joined([name, tag("svg.interval", *marks, aria_hidden="true")]), wins, signed(estimate.equity), spread
        )

    rows = (line(*each, margin) for each, margin in zip(lines, margins, strict=True))
    return table("choices", [side_name(decision.seat), _("Win %"), _("Equity"), _("95% interval")], rows)


def rollout_status(tally: RolloutTally, decision: Decision, *, running: bool) -> str:
    count, rollout, answer = tally.trials, tally.rollout, ""
    if running:
        text = ngettext("{count} game so far…", "{count} games so far…", count)
    elif not tally.is_settled:
        text = ngettext(
            "Stopped after {count} game, before the answer was clear.",
            "Stopped after {count} games, before the answer was clear.",
            count,
        )
    elif rollout.choices == 1:
        text = ngettext("Done after {count} game.", "Done after {count} games.", count)
    elif not tally.is_clear:
        text = ngettext("Too close to matter, after {count} game.", "Too close to matter, after {count} games.", count)
    else:
        answer = play_name(rollout.plays[tally.best]) if rollout.plays else cube_answer(decision, tally.cube)
        text = ngettext("Clear after {count} game: {answer}.", "Clear after {count} games: {answer}.", count)
    return text.format(count=count, answer=answer)


def _flipped(estimate: ChoiceEstimate) -> ChoiceEstimate:
    return ChoiceEstimate(-estimate.equity, estimate.error, estimate.chances.flipped())


def _wins(chances: Chances) -> str:
    return f"{100 * chances.win:.1f}"


def play_name(play: Play) -> str:
    return notation(play.steps) or _("No move")
