"""The editor and the match that is being played."""

from game.formats.xgid import diagram_of
from game.rules import Terms
from game.table import Phase
from game.ui.analysis.access import position_in_view
from game.ui.position.editor import Setup
from game.ui.session.session import Session


def setup_in_view(session: Session | None, terms: Terms) -> Setup:
    situation = position_in_view(session, terms)
    if not (session and session.situation()):
        return Setup(situation)
    state, seats = session.frame.state, session.driver.seats
    return Setup.of(diagram_of(situation, len(seats) == 1 and state.turn not in seats, state.phase == Phase.DOUBLED))


def would_unrate(session: Session | None, setup: Setup) -> bool:
    """Whether this is the board of a rated match, from either side."""
    if not (session and session.is_running and session.driver.level) or session.driver.assisted:
        return False
    in_play = {state.position for state in (session.match.state, session.frame.state)}
    return bool(in_play & {setup.bottom.position, setup.bottom.position.flipped()})
