"""The table in the page: against the computer, or for two people on one device."""

import os
from collections.abc import Callable

from game.ai.jobs import ComputerTurn
from game.dice import SeededDice
from game.formats.record import Record, SeedCommitment
from game.formats.saved.bookmark import Bookmark
from game.i18n import _
from game.rules import ClockSpeed, Roll, Situation, Terms
from game.table import IN_PLAY, Match, Phase
from game.table.commands import Command, Deal, Double, LayOut, SetUp, Throw
from game.table.events import GameStarted, Moved, OpeningThrown, Rolled
from game.ui.session.driver import Driver, PlayerCommand
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.names import level_name

PLAYER, COMPUTER = 0, 1


class LocalDriver(Driver):
    """The computer is one more player at this table. It is shown a `Situation`, and so never the seed."""

    can_pause = allows_coach = True

    def __init__(
        self, match: Match, level: str | None, seals: tuple[SeedCommitment, ...] = (), *, by_hand: bool = False
    ) -> None:
        self.match = match
        self.level = level
        self.by_hand = by_hand
        self.seats = (PLAYER,) if level else (0, 1)
        self.id = os.urandom(8).hex()
        self.assisted = by_hand
        self.seals = seals  # One for each game so far.
        self.on_keep: Callable[[Bookmark], None] = lambda bookmark: None
        self._declined: Match | None = None
        self._roll_for_computer()

    @classmethod
    def new(cls, terms: Terms, level: str | None, *, by_hand: bool = False) -> "LocalDriver":
        driver = cls(Match.new(terms._replace(clock=ClockSpeed.NONE)), level, by_hand=by_hand)
        driver.next_game()
        return driver

    @classmethod
    def from_position(cls, situation: Situation, level: str, *, doubled: bool = False) -> "LocalDriver":
        """The player takes the side on roll, or the other if that has `doubled`. Raises GameError if it is over."""
        match = Match.new(situation.terms).do(SetUp(situation, COMPUTER if doubled else PLAYER))
        driver = cls(match.do(Double(COMPUTER)) if doubled else match, level, (SeedCommitment.of(SeededDice.new()),))
        driver.assisted = True
        return driver

    @property
    def record(self) -> Record:
        return Record(self.match, self.players, self.seals).public()

    @property
    def players(self) -> tuple[str, str]:
        """The names for a file, which are the same in every language."""
        return ("Player", f"Sheshbesh {self.level}") if self.level else ("White", "Black")

    @property
    def wants_roll(self) -> bool:
        if self.by_hand:
            return self.match.state.phase in (Phase.OPENING, Phase.ROLL) and not self.computer_turn
        return super().wants_roll

    @property
    def computer_turn(self) -> ComputerTurn | None:
        state = self.match.state
        if not self.level or state.actor != COMPUTER:
            return None
        if state.phase == Phase.ROLL and (
            state.first_roll or not state.situation.cube_matters or self._declined is self.match
        ):
            return None
        return ComputerTurn(state.situation, self.level, COMPUTER, state.phase == Phase.DOUBLED)

    @property
    def can_take_back(self) -> bool:
        return self._last_input() is not None

    def taken_back(self) -> "LocalDriver":
        """The match before this device's last move or real dice. The same dice will follow, so it is not rated."""
        match = Match.new(self.match.terms).after(self.match.events[: self._last_input()])
        driver = LocalDriver(match, self.level, self.seals, by_hand=self.by_hand)
        driver.id, driver.assisted = self.id, True
        return driver

    def computer_decided(self, command: PlayerCommand | None) -> None:
        self._declined = self.match
        self.send(command) if command else self._roll_for_computer()

    def send(self, command: Command) -> None:
        self.match = self.match.do(command)
        self._roll_for_computer()

    def roll(self, entered: Roll | None = None) -> None:
        self.send(Throw(entered or SeededDice(self.seals[-1].seed or "").roll(self.match.state.rolls)))

    def next_game(self) -> None:
        dice = SeededDice.new()
        if self.by_hand:
            self.send(LayOut(dice.deal()))
        else:
            self.seals += (SeedCommitment.of(dice),)
            self.send(Deal(dice.deal()))

    def name(self, seat: int) -> str:
        return ((_("You"), CHARACTERS[self.level].name) if self.level else (_("White"), _("Black")))[seat]

    def caption(self, seat: int) -> str:
        return level_name(self.level) if self.level and seat == COMPUTER else ""

    def keep(self, bookmark: Bookmark) -> None:
        self.on_keep(bookmark)

    def _last_input(self) -> int | None:
        """Its place among the events. A game that is over stands."""
        events = self.match.events
        for index in reversed(range(len(events) if self.match.state.phase in IN_PLAY else 0)):
            event = events[index]
            if isinstance(event, GameStarted):
                break
            is_own_move = isinstance(event, Moved) and event.steps and event.seat in self.seats
            if is_own_move or (self.by_hand and isinstance(event, Rolled | OpeningThrown)):
                return index
        return None

    def _roll_for_computer(self) -> None:
        state = self.match.state
        is_due = state.phase == Phase.ROLL and state.turn not in self.seats and not self.computer_turn
        if is_due and not self.by_hand:
            self.roll()
