"""Why a tap cannot work, in a few words."""

from collections.abc import Collection

from game.i18n import _
from game.rules import BAR, HOME, OFF, Refusal, Turn, rearmost
from game.ui.session.routes import obstacles

# The rules that the board does not show.
BANS = {Refusal.HIT_AND_RUN, Refusal.HEAD, Refusal.BLOCK, Refusal.FIRST_CHECKER, Refusal.FIRST_QUARTER, Refusal.SHUT_IN}


def why_not_lift(turn: Turn, point: int) -> str:
    """Why no checker can be picked up here."""
    mine, theirs = turn.position.mine, turn.position.theirs
    refusals = {turn.refusal(point, die) for die in turn.dice_left}
    if turn.is_complete:
        return _most_telling(refusals & BANS, _("Nothing is left to play."))
    if mine[BAR] and point != BAR:
        return _reasons()[Refusal.ENTER_FIRST]
    if point == OFF:
        return _("Tap a checker first, then the tray.")
    if not mine[point]:
        is_theirs = point != BAR and theirs[turn.variant.opposite(point)]
        return _("Those checkers are not yours.") if is_theirs else _("Tap one of your checkers first.")
    return _most_telling(refusals, _("That checker is blocked."))


def why_not_land(turn: Turn, start: int, end: int) -> str:
    """Why the checker on `start` cannot go to `end`."""
    if end > start:
        return _("Checkers move only towards your home.")
    theirs = turn.position.theirs[turn.variant.opposite(end)] if end != OFF else 0
    if theirs == turn.variant.holding == 1:
        return _("That point is closed: in this game one checker holds a point.")
    if theirs >= turn.variant.holding or end in turn.position.my_pinned:
        return _("That point is closed.")
    refusals = obstacles(turn, start, end)
    if end == OFF and rearmost(turn.position.mine) > HOME and not refusals:
        return _reasons()[Refusal.NOT_ALL_HOME]
    if not refusals:
        return _("Your dice do not take that checker there.")
    return _most_telling(refusals, _("The way there is blocked."))


def ban_on(turn: Turn, start: int, end: int) -> str:
    """The ban that keeps the checker on `start` from `end`, if it is one."""
    return _most_telling(BANS.intersection(obstacles(turn, start, end)), "")


def _most_telling(refusals: Collection[Refusal | None], otherwise: str) -> str:
    return next((words for refusal, words in _reasons().items() if refusal in refusals), otherwise)


def _reasons() -> dict[Refusal, str]:
    """The least obvious first: a closed point can be seen, a forced die cannot."""
    return {
        Refusal.ENTER_FIRST: _("Enter from the bar first."),
        Refusal.PINNED: _("That checker is pinned."),
        Refusal.HIT_AND_RUN: _("A checker that hit at home may not run to safety this turn."),
        Refusal.HEAD: _("The head rule: no more checkers may leave the head this turn."),
        Refusal.FIRST_CHECKER: _("Your first checker must pass the opposing head before a second may leave."),
        Refusal.BLOCK: _("The block rule: no six points in a row until an opposing checker is beyond them."),
        Refusal.FIRST_QUARTER: _("You may not end a turn holding all six points of your first quarter."),
        Refusal.SHUT_IN: _("You may not end a turn with all the opposing checkers shut in on one point."),
        Refusal.BOTH_DICE: _("Both dice must be played, and that would leave one out."),
        Refusal.HIGHER_DIE: _("Only one die can be played, so it must be the higher."),
        Refusal.PINNED_AT_HOME: _("You cannot bear off while a checker of yours is pinned."),
        Refusal.HIGHER_CHECKER: _("A checker on a higher point must move first."),
        Refusal.NOT_ALL_HOME: _("Bring all your checkers home before bearing off."),
    }
