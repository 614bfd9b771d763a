"""When the coach is on offer, given the friend matches in any tab, and what it sees of the match on the screen."""

from contextlib import suppress
from functools import lru_cache

from game.coach import Decision, Kind
from game.coach.review import Subject
from game.online.seat import board_mark
from game.online.seats import Seats
from game.rules import GameError, Position, Situation, Terms, legal_plays
from game.table import IN_PLAY, Double, Move, Phase, Resign, Take, other
from game.ui.session.board_view import preview
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import Session


def is_barred(session: Session | None) -> bool:
    """From the match on the screen."""
    return session is not None and session.is_running and not session.driver.allows_coach


def bars_everything(session: Session | None, seats: Seats) -> bool:
    """During a live match. A player's own slow match would keep the coach away for weeks."""
    if session and is_barred(session):
        is_own_slow_match = session.driver.seats and session.match.terms.clock.days
        if not is_own_slow_match:
            return True
    return seats.is_playing


def bars_position(position: Position, seats: Seats) -> bool:
    """Whether a friend match that is still on has had this board, or could have it after the roll to be played."""
    mark = board_mark(position.mine, position.theirs)
    for seat in seats.listed():
        with suppress(GameError):
            if seat.situation and (mark in seat.boards or mark in _within_reach(Situation.from_json(seat.situation))):
                return True
    return False


def bars(position: Position, session: Session | None, seats: Seats) -> bool:
    return bars_everything(session, seats) or bars_position(position, seats)


@lru_cache(64)
def _within_reach(now: Situation) -> set[int]:
    plays = legal_plays(now.position, now.roll, now.terms.variant) if now.roll else ()
    return {board_mark(each.mine, each.theirs) for each in (now.position, *(play.result for play in plays))}


def has_finished_game(session: Session | None) -> bool:
    return session is not None and session.match.state.game > (1 if session.match.state.phase in IN_PLAY else 0)


def may_be_helped(session: Session | None) -> bool:
    """Whether the player has a decision before them, in a match where help is allowed."""
    if session is None or is_barred(session) or session.is_behind:
        return False
    return session.match.state.actor in session.driver.seats


def subject_on_screen(session: Session) -> Subject:
    driver = session.driver
    own_seat = driver.seats[0] if len(driver.seats) == 1 else None
    names = driver.name(0), driver.name(1)
    with_friend = own_seat is not None and not driver.level
    return Subject(driver.record, names, own_seat, session.is_running, with_friend, driver.assisted)


def position_in_view(session: Session | None, terms: Terms) -> Situation:
    """The game on the screen or, if none is being played, the start of one on these terms."""
    return (session and session.situation()) or Situation(preview(terms).position, terms=terms)


def question(situation: Situation, seat: int = 0) -> Decision:
    """What the side on roll has yet to decide."""
    return Decision(Kind.PLAY if situation.roll else Kind.DOUBLE, situation, seat=seat)


def open_question(session: Session | None) -> Decision | None:
    """What the player must decide now, if they may be helped with it."""
    if not (session and may_be_helped(session)):
        return None
    state = session.match.state
    if state.phase == Phase.DOUBLED:
        return Decision(Kind.TAKE, state.situation, seat=other(state.turn))
    return question(state.situation, state.turn)


def decision_behind(session: Session, command: PlayerCommand | None) -> Decision | None:
    """What the player decides by this command, if that can be judged. None is to roll instead of doubling."""
    asked, state = open_question(session), session.match.state
    if asked is None or isinstance(command, Resign):
        return None
    if isinstance(command, Move):
        return asked._replace(play=session.draft.turn.play) if session.draft else None
    if command is None:
        return asked if state.cube_matters else None
    return asked._replace(yes=isinstance(command, Double | Take))
