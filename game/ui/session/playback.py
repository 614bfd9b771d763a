"""Follows a match's events at a pace that a person can watch, however fast they arrive."""

from game.table import Event, GameStarted, Match, State
from game.ui.session.frames import Frame, frames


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
