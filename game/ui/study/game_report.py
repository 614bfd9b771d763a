"""One game in plain words, for a player who knows neither notation nor equity."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from game.coach import Mark, Verdict, summarise
from game.coach.puzzles import Puzzle
from game.coach.reasons.claims import NO_MISTAKE
from game.history.entry import match_id
from game.history.library import Library
from game.history.results import milestones
from game.i18n import _
from game.table import other
from game.ui.analysis.figures import chip, percent, roll_text
from game.ui.analysis.reason_words import answer
from game.ui.analysis.verdict_panel import NEGLIGIBLE, choice_name
from game.ui.session.session import Session
from game.ui.shell.markup import joined, tag
from game.ui.study import charts
from game.ui.study.live_review import LiveReview
from game.ui.study.match_list import event_address
from game.ui.study.progress_panel import milestone_names
from game.ui.study.rounds import Round

FEWEST_DECISIONS = 5  # To say how someone played.
CLEAR_LUCK = 0.5  # Of equity, between the two sides' rolls.
FIND = NO_MISTAKE, 0.25  # A play that is best by less hardly mattered, and one that is best by more was plain to see.
SWING = 0.06  # Of the winning chances, in one turn.
RETRIED = 3


def card(session: Session, live: LiveReview, library: Library) -> Markup:
    """The coach's part of the card at the end of a game."""
    if live.judged is not session.match:
        return tag("p.note", live.trouble or _("Looking back at the game…"))
    seat, verdicts, helped = session.driver.seats[0], live.verdicts, session.driver.assisted
    reached = {} if session.is_running else milestones(library.own_sides())
    this_match = match_id(session.driver.record) if reached else ""
    names = [name for key, name in milestone_names().items() if reached.get(key) == this_match]
    milestone = tag("p.milestone", " · ".join(names)) if names else ""
    sentence = tag("p", summary(verdicts, seat, ("", ""), helped=helped))
    return joined([milestone, sentence, _picture(verdicts, seat), highlights(verdicts, seat, "table", helped=helped)])


def summary(verdicts: Sequence[Verdict], seat: int | None, names: tuple[str, str], *, helped: bool = False) -> str:
    """How the player played and how the dice fell. With no `seat`, the same of two others."""
    if not verdicts:
        return ""
    first = seat or 0
    own, theirs = summarise(verdicts, first), summarise(verdicts, other(first))
    luck = own.luck - theirs.luck
    if abs(luck) < CLEAR_LUCK:
        dice = _("The dice were about even.")
    elif seat is None:
        dice = _("{name} had the better dice.").format(name=names[0 if luck > 0 else 1])
    else:
        dice = _("The dice were kind to you.") if luck > 0 else _("The dice were against you.")
    if helped or own.pr is None or own.decisions < FEWEST_DECISIONS:
        return dice
    if seat is None:
        return _("{name} played better.").format(name=names[0 if own.loss <= theirs.loss else 1]) + " " + dice
    grades = {5: _("You played superbly."), 12: _("You played well."), 25: _("You played fairly well.")}
    play = next((words for limit, words in grades.items() if own.pr < limit), _("There is much to learn here."))
    return f"{play} {dice}"


def _picture(verdicts: Sequence[Verdict], seat: int) -> Markup:
    """The player's chance of winning, with a dot on the turning point."""
    points = [(charts.spread(place, len(verdicts)), each.wins_for(seat)) for place, each in enumerate(verdicts)]
    turn = turning_point(verdicts)
    dot = charts.dot("value", points[verdicts.index(turn)], 4) if turn else ""
    label = _("Your chance of winning, through the game")
    return tag("svg.chart", charts.line(points), charts.level("even", 0.5), dot, role="img", aria_label=label)


def highlights(verdicts: Sequence[Verdict], seat: int | None, entry_id: str, *, helped: bool) -> Markup:
    find = None if helped else best_find(verdicts, seat)
    moments = {_("Your best find"): find, _("The turning point"): turning_point(verdicts)}
    addresses = {name: event_address(entry_id, verdict.decision) for name, verdict in moments.items() if verdict}
    links = (tag("a", name, href="#" + address) for name, address in addresses.items())
    retry = tag("button.retry", _("Try your mistakes again")) if mistakes_round(verdicts, seat, "").puzzles else ""
    return tag("div.highlights", *links, retry)


def best_find(verdicts: Sequence[Verdict], seat: int | None) -> Verdict | None:
    return max((each for each in verdicts if each.decision.seat == seat and _is_find(each)), key=_margin, default=None)


def _margin(verdict: Verdict) -> float:
    return verdict.plays[0].equity - verdict.plays[1].equity


def _is_find(verdict: Verdict) -> bool:
    return len(verdict.plays) > 1 and not verdict.loss and FIND[0] <= _margin(verdict) <= FIND[1]


def turning_point(verdicts: Sequence[Verdict]) -> Verdict | None:
    """The roll and play that did most for the side that was ahead at the end."""
    leader = 0 if verdicts and verdicts[-1].wins_for(0) >= 0.5 else 1
    swings = [(after.wins_for(leader) - before.wins_for(leader), after) for before, after in pairwise(verdicts)]
    gain, verdict = max(swings, key=lambda each: each[0], default=(0, None))
    return verdict if gain >= SWING else None


def swing(verdicts: Sequence[Verdict], verdict: Verdict, seat: int, name: str) -> Markup:
    """If this verdict is the game's turning point, what it did to one side's chances."""
    if verdict is not turning_point(verdicts):
        return Markup()
    before, after = (percent(each.wins_for(seat), 0) for each in (verdicts[verdicts.index(verdict) - 1], verdict))
    text = _("The turning point. {name}: from {before} to {after} to win.")
    return tag("p", text.format(name=name, before=before, after=after))


def mistakes_round(verdicts: Sequence[Verdict], seat: int | None, back: str) -> Round:
    worst = sorted((each for each in verdicts if each.mark and each.decision.seat == seat), key=lambda each: -each.loss)
    return Round(_("Your mistakes"), tuple(Puzzle.of(each.decision) for each in worst[:RETRIED]), back)


def move(verdict: Verdict, name: str, *, helped: bool = False) -> Markup:
    decision, is_find = verdict.decision, _is_find(verdict) and not helped
    what = roll_text(decision.situation.roll) if decision.situation.roll else choice_name(decision)
    said = tag(f"p.sentence.{'good' if _is_find(verdict) else verdict.mark or ''}", _move_sentence(verdict, is_find))
    return joined([tag("p.note", chip(decision.seat), f"{name} · {what}"), said])


def _move_sentence(verdict: Verdict, is_find: bool) -> str:
    if verdict.mark:
        size = {Mark.DOUBTFUL: _("A small slip."), Mark.BAD: _("A mistake."), Mark.BLUNDER: _("A big mistake.")}
        return f"{size[verdict.mark]} {answer(verdict) if verdict.cube else _('The solid arrows show a better play.')}"
    if verdict.cube:
        return _("A good decision.")
    if not verdict.counts:
        return _("There was nothing to decide.")
    if is_find:
        return _("Well found: no other play is as good.")
    return _("The best play.") if verdict.loss < NEGLIGIBLE else _("A good play.")
