"""Why a tap cannot work, in a few words."""

from collections.abc import Collection

from game.i18n import _
from game.rules import BAR, HOME, OFF, Refusal, Turn, opposite, rearmost
from game.ui.session.routes import obstacles


def why_not_lift(turn: Turn, point: int) -> str:
    """Why no checker can be picked up here."""
    mine, theirs = turn.position.mine, turn.position.theirs
    if turn.is_complete:
        return _("Nothing is left to play. Press Done, or Undo.")
    if mine[BAR] and point != BAR:
        return _reasons()[Refusal.ENTER_FIRST]
    if point == OFF:
        return _("Tap a checker first, then the tray.")
    if not mine[point]:
        is_theirs = point != BAR and theirs[opposite(point)]
        return _("Those checkers are not yours.") if is_theirs else _("Tap one of your checkers first.")
    refusals = {turn.refusal(point, die) for die in turn.dice_left}
    return _most_telling(refusals, _("That checker is blocked."))


def why_not_land(turn: Turn, start: int, end: int) -> str:
    """Why the checker on `start` cannot go to `end`."""
    if end > start:
        return _("Checkers move only towards your home.")
    if end != OFF and (turn.position.theirs[opposite(end)] > 1 or end in turn.position.my_pinned):
        return _("That point is closed.")
    refusals = obstacles(turn, start, end)
    if end == OFF and rearmost(turn.position.mine) > HOME and not refusals:
        return _reasons()[Refusal.NOT_ALL_HOME]
    if not refusals:
        return _("Your dice do not take that checker there.")
    return _most_telling(refusals, _("The way there is blocked."))


def _most_telling(refusals: Collection[Refusal | None], otherwise: str) -> str:
    return next((words for refusal, words in _reasons().items() if refusal in refusals), otherwise)


def _reasons() -> dict[Refusal, str]:
    """The least obvious first: a closed point can be seen, a forced die cannot."""
    return {
        Refusal.ENTER_FIRST: _("Enter from the bar first."),
        Refusal.PINNED: _("That checker is pinned."),
        Refusal.HIT_AND_RUN: _("A checker that hit at home may not run to safety this turn."),
        Refusal.BOTH_DICE: _("Both dice must be played, and that would leave one out."),
        Refusal.HIGHER_DIE: _("Only one die can be played, so it must be the higher."),
        Refusal.PINNED_AT_HOME: _("You cannot bear off while a checker of yours is pinned."),
        Refusal.HIGHER_CHECKER: _("A checker on a higher point must move first."),
        Refusal.NOT_ALL_HOME: _("Bring all your checkers home before bearing off."),
    }
