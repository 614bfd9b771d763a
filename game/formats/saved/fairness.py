"""Checks a computer match's dice against the seeds that were committed before each game."""

from typing import NamedTuple

from game.dice import SeededDice, next_roll
from game.formats.errors import FormatError
from game.formats.record import Record
from game.i18n import _
from game.table import IN_PLAY, GameStarted, History, LayOut, OpeningThrown, Rolled, decide


class UnfairDiceError(FormatError):
    """The record's dice are not those that its seeds give."""


class Checked(NamedTuple):
    games: int
    rolls: int
    sealed: bool  # The last game is still being played, so its seed is secret and its rolls were not checked.


def check_seeds(record: Record) -> Checked:
    """Raises `UnfairDiceError`, naming the first roll that is wrong."""
    if not record.seals:
        raise FormatError(_("this match has no seeds to check: its dice were thrown by hand or by another program"))
    games = record.match.games()
    if len(record.seals) < len(games):
        raise UnfairDiceError(_("game {number} has no commitment").format(number=len(record.seals) + 1))
    rolls = 0
    for number, (game, seal) in enumerate(zip(games, record.seals, strict=True), 1):
        if seal.seed is None:
            if number == len(games) and record.match.state.phase in IN_PLAY:
                return Checked(number - 1, rolls, sealed=True)
            raise UnfairDiceError(_("game {number} is over, but its seed was not shown").format(number=number))
        dice = SeededDice(seal.seed)
        if dice.commitment != seal.commitment:
            raise UnfairDiceError(_("game {number}: the seed is not the one that was committed").format(number=number))
        rolls += _check_game(number, game, dice)
    return Checked(len(games), rolls, sealed=False)


def _check_game(number: int, game: History, dice: SeededDice) -> int:
    dealt, rolls = dice.deal(), 0
    for state, event in game:
        if isinstance(event, GameStarted):
            was_set_up = number == 1 and event.turn is not None
            if not was_set_up and (state.phase in IN_PLAY or [event] != decide(state, LayOut(dealt))):
                cause = _("game {number} does not start as its seed and the score say")
                raise UnfairDiceError(cause.format(number=number))
        elif isinstance(event, OpeningThrown | Rolled):
            rolls += 1
            due = dice.roll(state.rolls) if isinstance(event, Rolled) and not state.first_roll else next_roll(dealt)
            if event.roll != due:
                shown, right = (f"{roll.first}-{roll.second}" for roll in (event.roll, due))
                cause = _("game {number}, roll {rolls} is {shown}, but the seed gives {right}")
                raise UnfairDiceError(cause.format(number=number, rolls=rolls, shown=shown, right=right))
    return rolls
