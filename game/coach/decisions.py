"""The moments of a match at which a side had something to decide."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.rules import Play, Situation
from game.table import Doubled, GameEnded, GameStarted, Match, Moved, OpeningThrown, Passed, Rolled, State, Took

OPENING_TURNS = 6  # Of both sides together.


class Kind(StrEnum):
    PLAY = "play"
    DOUBLE = "double"  # To double, or to roll instead.
    TAKE = "take"  # To take, or to pass.


class Decision(NamedTuple):
    kind: Kind
    situation: Situation  # From the side on roll, which for a take is the doubler.
    play: Play | None = None  # The play that was made, with no steps if the turn passed. None asks for advice.
    yes: bool = False  # It doubled, or it took.
    seat: int = 0  # Who decided.
    game: int = 1
    event: int = 0  # The place in the match's events of what was done.
    opening: bool = False  # Its roll also chose who starts.
    early: bool = False  # One of the first plays from the starting position.


def decisions(match: Match) -> list[Decision]:
    """In order: every turn, forced or not, every chance to double, and every answer to a double."""
    return list(each_decision(match))


def last_games_decisions(match: Match) -> list[Decision]:
    events = match.events
    start = next((at for at in reversed(range(len(events))) if isinstance(events[at], GameStarted)), 0)
    return list(each_decision(match, start))


def each_decision(match: Match, since: int = 0) -> Iterator[Decision]:
    """`since` is the place of a game's start among the events. The games before it count only by their results."""
    is_from_start = True
    state = State(match.terms).after(each for each in match.events[:since] if isinstance(each, GameStarted | GameEnded))
    for number, event in enumerate(match.events[since:], since):
        if number > since:
            state = state.apply(match.events[number - 1])
        match event:
            case GameStarted():
                is_from_start = event.turn is None
                continue
            case Moved(seat, steps):
                play = Play(steps, state.apply(event).position_for(seat))
                opening = isinstance(match.events[number - 1], OpeningThrown)
                early = is_from_start and state.rolls < OPENING_TURNS
                decision = Decision(Kind.PLAY, state.situation, play, seat=seat, opening=opening, early=early)
            case Rolled(seat) if state.cube_matters:
                decision = Decision(Kind.DOUBLE, state.situation, seat=seat)
            case Doubled(seat) if state.situation.may_double:
                decision = Decision(Kind.DOUBLE, state.situation, yes=True, seat=seat)
            case Took(seat) | Passed(seat) if state.situation.may_double:
                decision = Decision(Kind.TAKE, state.situation, yes=isinstance(event, Took), seat=seat)
            case _:
                continue
        yield decision._replace(game=state.game, event=number)
