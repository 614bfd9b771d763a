"""The habit behind a mistake, read from its reasons, so that mistakes of one kind can be counted."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from game.coach.decisions import Decision, Kind
from game.coach.reasons import claims
from game.coach.reasons.claims import HITTING, Act, Event, Reason
from game.i18n import _
from game.rules import HOME, MONEY, opposite


class Habit(StrEnum):
    """The values are stored with a review."""

    TOO_SAFE = "too-safe"
    TOO_BOLD = "too-bold"
    MISSES_HITS = "misses-hits"
    HITS_LOOSELY = "hits-loosely"
    BREAKS_ANCHOR = "breaks-anchor"
    STAYS_BACK = "stays-back"
    MISSES_POINTS = "misses-points"
    BURIES = "buries"
    WASTES_PIPS = "wastes-pips"
    IGNORES_SCORE = "ignores-score"
    DOUBLES_LATE = "doubles-late"
    DOUBLES_EARLY = "doubles-early"
    CASHES_EARLY = "cashes-early"
    TAKES_TOO_MUCH = "takes-too-much"
    PASSES_TOO_MUCH = "passes-too-much"


_MISSED = {
    Act.MAKES: Habit.MISSES_POINTS,
    Act.PRIME: Habit.MISSES_POINTS,
    Act.BURIES_NONE: Habit.BURIES,
    **dict.fromkeys((Act.RUNS, Act.RACES, Act.SPLITS, Act.STEPS_UP, Act.ADVANCES, Act.FREES), Habit.STAYS_BACK),
    **dict.fromkeys((Act.OUTSIDE, Act.PIPS_TO_HOME, Act.FILLS), Habit.WASTES_PIPS),
}


def habits_of(decision: Decision, reasons: Iterable[Reason], *, is_too_good: bool) -> tuple[Habit, ...]:
    """For a decision that was a mistake."""
    found = [habit for reason in reasons for habit in _shown_by(reason, decision)]
    if decision.kind == Kind.TAKE:
        found.append(Habit.TAKES_TOO_MUCH if decision.yes else Habit.PASSES_TOO_MUCH)
    elif decision.kind == Kind.DOUBLE and decision.yes:
        found.append(Habit.CASHES_EARLY if is_too_good else Habit.DOUBLES_EARLY)
    elif decision.kind == Kind.DOUBLE:
        found.append(Habit.DOUBLES_LATE)
    return tuple(habit for habit in Habit if habit in found)


def _shown_by(reason: Reason, decision: Decision) -> Iterator[Habit]:
    match reason:
        case claims.Risk():
            yield Habit.TOO_SAFE
        case claims.Rolls(Event.HIT | Event.DOUBLE_HIT | Event.POINT_ON, are_replies=True) | claims.CostlyBlot():
            yield Habit.TOO_BOLD
        case claims.PlayForMoney(play) if decision.play and play.result == decision.play.result:
            yield Habit.IGNORES_SCORE
        case claims.CubeForMoney(decision.kind) if decision.situation.terms.length != MONEY:
            yield Habit.IGNORES_SCORE
        case claims.Idea((deed, *_more), other):
            variant, other_hits = decision.situation.terms.variant, any(each.act in HITTING for each in other)
            if (deed.act in HITTING) != other_hits:
                yield Habit.HITS_LOOSELY if other_hits else Habit.MISSES_HITS
            if deed.act == Act.KEEPS and variant.has_bar and deed.point >= opposite(HOME + 1):
                yield Habit.BREAKS_ANCHOR
            if deed.act == Act.OFF and not variant.in_contact(decision.situation.position):
                yield Habit.WASTES_PIPS
            if deed.act in _MISSED:
                yield _MISSED[deed.act]


def habit_words(habit: Habit) -> tuple[str, str]:
    """Its name, and advice."""
    return {
        Habit.TOO_SAFE: (_("Playing too safe"), _("With an anchor or the better board, a blot is a small risk.")),
        Habit.TOO_BOLD: (_("Playing too boldly"), _("Count the shots, and the points you would have to enter past.")),
        Habit.MISSES_HITS: (_("Missing hits"), _("Look at every hit first: it gains pips and takes half a roll away.")),
        Habit.HITS_LOOSELY: (_("Hitting without need"), _("Before you hit, see what else the roll could build.")),
        Habit.BREAKS_ANCHOR: (_("Leaving the anchor early"), _("Hold it while you have other checkers to move.")),
        Habit.STAYS_BACK: (_("Staying back too long"), _("Get the back checkers moving before they are shut in.")),
        Habit.MISSES_POINTS: (_("Missing good points"), _("A point lasts: look for the best one that the roll makes.")),
        Habit.BURIES: (_("Burying checkers"), _("A checker deep in your home can no longer block or hit.")),
        Habit.WASTES_PIPS: (_("Wasting pips"), _("Bring checkers just inside your home, then take them off.")),
        Habit.IGNORES_SCORE: (
            _("Ignoring the score"),
            _("Before each game, ask what a gammon and the cube are worth."),
        ),
        Habit.DOUBLES_LATE: (_("Doubling late"), _("Double when a good roll would turn a take into a pass.")),
        Habit.DOUBLES_EARLY: (_("Doubling early"), _("Wait while even your good rolls would leave a take.")),
        Habit.CASHES_EARLY: (_("Doubling when too good"), _("With many gammons and little risk, play on.")),
        Habit.TAKES_TOO_MUCH: (_("Taking too much"), _("Count the gammons against you as well as your wins.")),
        Habit.PASSES_TOO_MUCH: (_("Passing too much"), _("With few gammons against you, one win in four is enough.")),
    }[habit]
