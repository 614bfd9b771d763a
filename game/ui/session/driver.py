"""The seam between the page and a match's table, wherever that table is."""

from abc import ABC, abstractmethod

from game.ai.jobs import ComputerTurn
from game.formats.record import Record
from game.formats.saved.bookmark import Bookmark
from game.rules import Roll, Terms
from game.table import Double, Match, Move, Pass, Phase, Resign, Take

PlayerCommand = Move | Double | Take | Pass | Resign


class Driver(ABC):
    """Carries a player's commands to the table. Whoever changes it from outside calls `app.refresh()` after."""

    match: Match  # Only ever grows. A different match needs `app.table.open` again.
    seats: tuple[int, ...]  # Those played on this device.
    pending: object = None  # Truthy while the table has yet to answer. The player waits, with their play in view.
    can_pause = False  # Nobody elsewhere is waiting, so it may also be taken back, or followed by a new match.
    allows_coach = False  # While the match runs.
    level: str | None = None  # The computer's, if it plays.
    assisted = False  # Then the match counts for no rating.
    by_hand = False  # The dice are real, and this device enters them for both sides.
    next_terms: Terms | None = None  # Of the next match, where those are the table's and not the saved ones.
    length_is_mine = True  # Whether this player may set Match to.

    @abstractmethod
    def send(self, command: PlayerCommand) -> None: ...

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

    @property
    def can_take_back(self) -> bool:
        return False

    @property
    def computer_turn(self) -> ComputerTurn | None:
        """What the table waits for the computer to decide. The answer goes to `computer_decided`."""
        return None

    def computer_decided(self, command: PlayerCommand | None) -> None:  # noqa: B027
        """None is to roll without doubling."""

    def dice_log(self) -> tuple[int, str] | None:
        """How many rolls this device has checked, and the text of the log that proves them."""
        return None

    def propose(self, terms: Terms) -> None:  # noqa: B027
        """The player has chosen these for the next match."""

    def caption(self, seat: int) -> str:
        """A word beside this seat's pips."""
        return ""

    def status(self) -> str:
        """What the player is waiting for, if the page's own words would mislead."""
        return ""

    def last_game(self) -> str:
        """How it ended, at the start of the next one, if the player has seen no card for it."""
        return ""

    def keep(self, bookmark: Bookmark) -> None:  # noqa: B027
        """Called after each change, with what `app.table.open` needs to come back to this moment."""
