"""What the table sounds like, as beats for the page to synthesise."""

from typing import NamedTuple

from game.rules import BAR, OFF
from game.table import Doubled, Event, GameEnded, MatchEnded, OpeningThrown, Rolled, Took
from game.ui.board.scene import SIDES, Scene


class Beat(NamedTuple):
    """A knock on wood or, if it rings, a note."""

    delay: float  # In seconds, like `ring`.
    loudness: float
    pitch: float  # In hertz.
    ring: float = 0


Sound = tuple[Beat, ...]


def _tune(delay: float, gap: float, *semitones: int) -> Sound:
    """Notes counted from the C above middle C."""
    return tuple(Beat(delay + gap * index, 0.13, 523.25 * 2 ** (up / 12), 0.7) for index, up in enumerate(semitones))


DICE = (
    Beat(0, 1.8, 2100),
    Beat(0.045, 1.4, 2900),
    Beat(0.12, 1.2, 1800),
    Beat(0.165, 0.9, 2600),
    Beat(0.23, 0.6, 2200),
    Beat(0.27, 0.3, 3100),
)
CHECKER = (Beat(0, 1.5, 950), Beat(0, 0.12, 210, 0.06))
BORNE_OFF = (Beat(0, 1.2, 1500), Beat(0.05, 0.7, 1900))
HIT = (Beat(0, 1.7, 1400), Beat(0, 0.25, 130, 0.16), Beat(0.13, 1.4, 700))
CUBE = (Beat(0, 1.8, 480), *_tune(0.03, 0.13, -12, -5))
WON = _tune(0.25, 0.11, 0, 4, 7)
LOST = _tune(0.25, 0.2, -5, -8)
MATCH_WON = _tune(0.7, 0.13, 4, 7, 12) + _tune(1.2, 0.02, 0, 7, 12, 16)  # It follows the last game's WON.


def of_move(before: Scene, after: Scene) -> Sound:
    def grew(place: int) -> bool:
        return any(after.checkers(side)[place] > before.checkers(side)[place] for side in SIDES)

    both_moved = all(after.checkers(side) != before.checkers(side) for side in SIDES)  # Not so if an entry is undone.
    if (grew(BAR) and both_moved) or any(after.pinned(side) - before.pinned(side) for side in SIDES):
        return HIT
    return BORNE_OFF if grew(OFF) else CHECKER


def of_event(event: Event, seats: tuple[int, ...]) -> Sound:
    """For a device that plays these seats."""
    match event:
        case OpeningThrown() | Rolled():
            return DICE
        case Doubled():
            return CUBE
        case Took():
            return CUBE[:1]
        case GameEnded():
            return WON if event.winner in seats else LOST
        case MatchEnded() if event.winner in seats:
            return MATCH_WON
    return ()
