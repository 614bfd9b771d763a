"""Where a match stands: its events, folded."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple

from game.rules import MONEY, Cube, Owner, Position, Roll, Situation, Terms, Turn, after_step, resignation_cost, side
from game.table import events
from game.table.events import Event, Score


class Phase(StrEnum):
    """What the table waits for."""

    NEW = "new"  # No game has been dealt.
    OPENING = "opening"
    ROLL = "roll"  # `turn` must roll, or may double.
    MOVE = "move"
    DOUBLED = "doubled"  # `turn` has doubled, and the other side must answer.
    GAME_OVER = "game-over"
    MATCH_OVER = "match-over"


IN_PLAY = (Phase.OPENING, Phase.ROLL, Phase.MOVE, Phase.DOUBLED)


def other(seat: int) -> int:
    return 1 - seat


def seen_by(seat: int, position: Position) -> Position:
    """Turns seat 0's view of a board into this seat's, or this seat's into seat 0's."""
    return position.flipped() if seat else position


class State(NamedTuple):
    """A match at one moment."""

    terms: Terms  # Its variant is that of the game being played.
    phase: Phase = Phase.NEW
    position: Position = Position(side({}), side({}))  # Seen from seat 0.
    turn: int = 0  # The seat on roll.
    roll: Roll | None = None  # Its dice, while it must move.
    score: Score = (0, 0)
    cube_value: int = 1
    cube_owner: int | None = None
    game: int = 0  # This game's number. The first is 1.
    rolls: int = 0  # Made in this game since the opening.
    starter: int = 0  # The seat that made this game's first move.
    crawford: bool = False
    match_point_seen: bool = False  # A game has begun with a side one point from winning, so none later is Crawford.
    result: events.GameEnded | None = None  # Of this game, once it is over.
    winner: int | None = None  # Of the match.
    first_roll: bool = False  # By a custom the starter is known, and has yet to roll both dice.
    gave_up: events.Resigned | None = None  # What ended the match, if the score did not.

    @property
    def match_terms(self) -> Terms:
        return self.terms.after_games(1 - max(self.game, 1))

    @property
    def next_terms(self) -> Terms:
        """Of the game that is dealt next."""
        return self.terms.after_games(min(self.game, 1))

    @property
    def cut_short(self) -> Literal["", "resigned", "time"]:
        """Why the match ended before its score did. Ending an open session is the usual way, and no resignation."""
        if self.gave_up and self.gave_up.on_time:
            return "time"
        return "resigned" if self.gave_up and self.terms.length != MONEY else ""

    @property
    def actor(self) -> int | None:
        """The seat that must roll, move or answer a double."""
        if self.phase == Phase.DOUBLED:
            return other(self.turn)
        return self.turn if self.phase in (Phase.ROLL, Phase.MOVE) else None

    @property
    def situation(self) -> Situation:
        """From the side on roll, which during a double is the doubler."""
        seat = self.turn
        owner = Owner.NOBODY if self.cube_owner is None else Owner.MOVER if self.cube_owner == seat else Owner.OTHER
        mine, theirs, cube = self.score[seat], self.score[other(seat)], Cube(self.cube_value, owner)
        position = self.position_for(seat)
        return Situation(position, self.roll, self.terms, cube, mine, theirs, self.crawford, self.starter == seat)

    @property
    def may_double(self) -> bool:
        """Whether the side on roll may double now."""
        return self.phase == Phase.ROLL and not self.first_roll and self.situation.may_double

    @property
    def cube_matters(self) -> bool:
        """Whether it may double now, and could gain by it."""
        return self.may_double and self.situation.cube_matters

    def position_for(self, seat: int) -> Position:
        return seen_by(seat, self.position)

    def begin_turn(self) -> Turn:
        """The play that the side on roll must make, with no step in it yet."""
        assert self.roll, "only while a move is due"
        return Turn.begin(self.position_for(self.turn), self.roll, self.terms.variant)

    def resignation_cost(self, seat: int) -> int:
        return resignation_cost(self.situation, on_roll=seat == self.turn)

    def after(self, events: Iterable[Event]) -> "State":
        state = self
        for event in events:
            state = state.apply(event)
        return state

    def apply(self, event: Event) -> "State":
        """The state after one event, which is trusted: it comes from `decide`, or has been audited."""
        match event:
            case events.Rolled(_, roll) if self.first_roll:
                return self._replace(phase=Phase.MOVE, roll=roll, first_roll=False)
            case events.Rolled(_, roll):
                return self._replace(phase=Phase.MOVE, roll=roll, rolls=self.rolls + 1)
            case events.Moved(seat, steps):
                position = self.position_for(seat)
                for step in steps:
                    position = after_step(position, step, self.terms.variant.land)
                return self._turn_over(position)
            case events.Misplayed(_, position):
                return self._turn_over(position)
            case events.GameStarted():
                return self._new_game(event)
            case events.OpeningThrown(roll) if not roll.is_double:
                seat = int(roll.second > roll.first)
                if self.terms.opens_afresh:
                    return self._started_by(seat)
                return self._replace(phase=Phase.MOVE, turn=seat, starter=seat, roll=roll)
            case events.Doubled():
                return self._replace(phase=Phase.DOUBLED)
            case events.Took(seat):
                return self._replace(phase=Phase.ROLL, cube_value=2 * self.cube_value, cube_owner=seat)
            case events.CubeSet(value, owner):
                return self._replace(cube_value=value, cube_owner=owner)
            case events.GameEnded(winner, points):
                first, second = self.score
                score = (first + points if winner == 0 else first, second + points if winner == 1 else second)
                return self._replace(phase=Phase.GAME_OVER, roll=None, score=score, result=event)
            case events.Resigned(whole_match=True):
                return self._replace(gave_up=event)
            case events.MatchEnded(winner):
                return self._replace(phase=Phase.MATCH_OVER, roll=None, winner=winner)
        return self  # A tie changes nothing, and a pass or a resignation is paid by the event that follows it.

    def _turn_over(self, position: Position) -> "State":
        return self._replace(phase=Phase.ROLL, position=seen_by(self.turn, position), turn=other(self.turn), roll=None)

    def _started_by(self, seat: int) -> "State":
        return self._replace(phase=Phase.ROLL, turn=seat, starter=seat, first_roll=True)

    def _new_game(self, event: events.GameStarted) -> "State":
        state = State(
            self.next_terms,
            Phase.OPENING if event.turn is None else Phase.ROLL,
            event.position,
            turn=event.turn or 0,
            score=event.score,
            cube_value=event.cube_value,
            cube_owner=event.cube_owner,
            game=self.game + 1,
            starter=event.starter or 0,
            crawford=event.crawford,
            match_point_seen=self.terms.length - 1 in event.score,
        )
        winner = self.result.winner if self.result and self.terms.winner_starts and event.turn is None else None
        return state if winner is None else state._started_by(winner)

    @property
    def crawford_is_next(self) -> bool:
        """Whether the next game is the one after a side first got within a point of winning."""
        return self.terms.has_cube and self.terms.length - 1 in self.score and not self.match_point_seen
