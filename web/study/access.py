"""When the coach is on offer. The page loads this soon after the first screen, so it imports little."""

from game.table import IN_PLAY
from game.ui.session.local import LocalDriver
from game.ui.session.session import Session

LINK = "position="  # How the fragment of a position's link starts.


def is_barred(session: Session | None) -> bool:
    """The coach keeps out of a friend match until it is over."""
    return session is not None and session.is_running and not isinstance(session.driver, LocalDriver)


def has_finished_game(session: Session | None) -> bool:
    return session is not None and session.match.state.game > (session.match.state.phase in IN_PLAY)


def may_be_helped(session: Session | None) -> bool:
    """Whether the player has a decision before them, in a match where help is allowed."""
    if session is None or is_barred(session) or session.is_behind:
        return False
    return session.match.state.actor in session.driver.seats
