"""The seam between the page and a match's table, wherever that table is."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.formats.record import Record
from game.rules import Roll
from game.rules.json_fields import Json, read_int, read_list, read_object
from game.table import Double, Match, Move, Pass, Phase, Resign, Take
from game.table.codec import read_steps
from game.table.match import MOST_EVENTS
from game.ui.session.routes import Route

PlayerCommand = Move | Double | Take | Pass | Resign


class Bookmark(NamedTuple):
    """How far this device has got with a match, beyond what the table knows."""

    events: int = 0  # Shown in full.
    frames: int = 0  # Shown of the next event.
    moves: tuple[Route, ...] = ()  # Made, and not confirmed.

    def to_json(self) -> Json:
        return self._asdict()

    @classmethod
    def from_json(cls, value: object) -> "Bookmark":
        data = read_object(value, "the progress")
        return cls(
            read_int(data.get("events"), "the events shown", 0, MOST_EVENTS),
            read_int(data.get("frames"), "the frames shown", 0, 4),
            tuple(map(read_steps, read_list(data.get("moves"), "the unconfirmed moves", 0, 4))),
        )


class Driver(ABC):
    """Carries a player's wishes to the table. Whoever changes it from outside calls `app.refresh()` after."""

    match: Match  # Only ever grows. A different match needs `app.open` again.
    seats: tuple[int, ...]  # Those played on this device.
    pending: object = None  # Truthy while the table has yet to answer. The player waits, with their play in view.
    pausable = False
    by_hand = False  # The dice are real, and this device enters them for both sides.
    length_is_mine = True  # Whether this player may set Match to.

    @abstractmethod
    def send(self, decision: PlayerCommand) -> None: ...

    @abstractmethod
    def roll(self, entered: Roll | None = None) -> None:
        """Asks for the dice. They are `entered` only if the match is played `by_hand`."""

    @abstractmethod
    def next_game(self) -> None: ...

    @abstractmethod
    def name(self, seat: int) -> str: ...

    @property
    def wants_roll(self) -> bool:
        """Whether the table waits for this device to roll."""
        state = self.match.state
        return state.phase == Phase.ROLL and state.turn in self.seats

    @property
    def record(self) -> Record:
        """The match so far, fit to review or export."""
        return Record(self.match, (self.name(0), self.name(1)))

    def caption(self, seat: int) -> str:
        """A word beside this seat's pips."""
        return ""

    def status(self) -> str:
        """What the player is waiting for, if the page's own words would mislead."""
        return ""

    def keep(self, progress: Bookmark) -> None:  # noqa: B027
        """Called after each change, with what `app.open` needs to come back to this moment."""
