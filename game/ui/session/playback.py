"""Follows a match's events at a pace that a person can watch, however fast they arrive."""

from typing import NamedTuple

from game.rules import Position, Roll, Step, after_step
from game.table import Match, Phase, State
from game.table.events import Doubled, Event, GameStarted, Moved, OpeningThrown, Passed, Resigned, Rolled, Took
from game.table.state import seen_by

# Seconds at normal speed.
TO_SET_UP = 0.35
TO_READ_DICE = 0.7
TO_TRAVEL = 0.45
TO_READ_NEWS = 1.2
TO_READ_A_PASS = 1.6


class Frame(NamedTuple):
    state: State
    event: Event | None = None  # What this frame shows.
    rolls: tuple[Roll | None, Roll | None] = (None, None)  # Each seat's latest in this game.
    steps: tuple[Step, ...] = ()  # Made so far by the side on roll, and not yet in `state`.
    last_play: Moved | None = None
    seconds: float = 0  # How long it needs to stay.

    def position_for(self, seat: int) -> Position:
        mover = self.state.turn
        position = self.state.position_for(mover)
        for step in self.steps:
            position = after_step(position, step, self.state.terms.variant.land)
        return seen_by(seat != mover, position)


def frames(before: Frame, event: Event) -> list[Frame]:
    """The frames of one event. Only the last has the event folded into its state, and it needs no time."""
    state = before.state.apply(event)
    after = before._replace(state=state, event=event, steps=(), seconds=0)
    match event:
        case GameStarted():
            after = Frame(state, event)
            return [after._replace(seconds=TO_SET_UP), after]
        case OpeningThrown(roll):
            thrown = before._replace(event=event, seconds=TO_READ_NEWS)
            return [thrown, _with_roll(after, roll) if state.phase == Phase.MOVE else after]
        case Rolled(_, roll):
            after = _with_roll(after, roll)
            return [after._replace(seconds=TO_READ_DICE), after]
        case Moved(_, steps):
            moving = before._replace(event=event, seconds=TO_TRAVEL)
            travel = [moving._replace(steps=steps[: made + 1], last_play=None) for made in range(len(steps))]
            return [*(travel or [moving._replace(seconds=TO_READ_A_PASS)]), after._replace(last_play=event)]
        case Doubled() | Took() | Passed() | Resigned():
            return [after._replace(seconds=TO_READ_NEWS), after]
    return [after]


def _with_roll(frame: Frame, roll: Roll) -> Frame:
    first, second = frame.rolls
    return frame._replace(rolls=(first, roll) if frame.state.turn else (roll, second))


class Playback:
    def __init__(self, match: Match, events: int, part: int = 0) -> None:
        """Starts with so many events shown in full, and `part` frames of the next."""
        self.events = min(events, len(match.events))
        self.part = 0
        self._coming: list[Frame] = []
        shown = match.events[: self.events]
        start = max((index for index, event in enumerate(shown) if isinstance(event, GameStarted)), default=0)
        self.frame = Frame(State(match.terms).after(shown[:start]))
        for event in shown[start:]:
            self.frame = frames(self.frame, event)[-1]
        for _ in range(part):
            if self.upcoming(match):
                self.advance(match)

    def upcoming(self, match: Match) -> Event | None:
        """The first event that has not been shown in full."""
        return match.events[self.events] if self.events < len(match.events) else None

    def advance(self, match: Match, *, at_once: bool = False) -> Frame:
        """Goes on by one frame of the upcoming event, or `at_once` to its end."""
        coming = self._coming or frames(self.frame, match.events[self.events])
        self.frame, *self._coming = coming[-1:] if at_once else coming
        self.events, self.part = (self.events, self.part + 1) if self._coming else (self.events + 1, 0)
        return self.frame
