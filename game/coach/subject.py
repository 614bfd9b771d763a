"""What the coach looks at: a match, or one decision."""

from typing import NamedTuple

from game.coach import Decision, Kind
from game.formats.record import Record
from game.history.results import Result
from game.i18n import _
from game.rules import Situation, Terms
from game.table import IN_PLAY, GameStarted, Match, Phase, other
from game.ui.session.board_view import preview
from game.ui.session.session import Session
from web.study.access import may_be_helped
from web.study.figures import terms_text


class Subject(NamedTuple):
    """A match to review, to export, or to see the dice of."""

    record: Record
    names: tuple[str, str]
    own_seat: int | None = None  # The player's, if it is known. Only its blunders become puzzles.
    running: bool = False  # It is being played here, so its present game is not for review.

    @classmethod
    def on_screen(cls, session: Session) -> "Subject":
        driver = session.driver
        own_seat = driver.seats[0] if len(driver.seats) == 1 else None
        return cls(driver.record, (driver.name(0), driver.name(1)), own_seat, session.is_running)

    @classmethod
    def from_history(cls, result: Result) -> "Subject":
        you, opponent = _("You"), result.opponent
        return cls(result.record(), (opponent, you) if result.seat else (you, opponent), result.seat)

    @classmethod
    def from_file(cls, record: Record) -> "Subject":
        return cls(record, (record.players[0] or _("White"), record.players[1] or _("Black")))

    @property
    def seats(self) -> tuple[int, int]:
        """The one at the bottom of the board first."""
        first = self.own_seat or 0
        return first, other(first)

    @property
    def title(self) -> str:
        state, (first, second) = self.record.match.state, self.seats
        score = f"{self.names[first]} {state.score[first]} : {state.score[second]} {self.names[second]}"
        return f"{score} · {terms_text(state.terms)}"

    def reviewable(self) -> Match:
        match = self.record.match
        if not (self.running and match.state.phase in IN_PLAY):
            return match
        last_start = max(index for index, event in enumerate(match.events) if isinstance(event, GameStarted))
        return Match.new(match.terms).after(match.events[:last_start])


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
