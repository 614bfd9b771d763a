"""The one authority on a match: a command goes in, and events or a refusal come out."""

from collections.abc import Iterator

from game.dice import next_roll, pick
from game.i18n import _
from game.rules import MONEY, GameError, How, IllegalStepError, Owner, Roll, Situation, Step, Turn
from game.rules.endings import is_deadlocked
from game.table import events
from game.table.commands import Command, Deal, Double, LayOut, Move, Pass, Resign, SetUp, Take, Throw
from game.table.events import Event
from game.table.state import IN_PLAY, Phase, State, other, seen_by


class RefusedError(GameError):
    """The table will not do that, and nothing has changed."""


def decide(state: State, command: Command) -> list[Event]:
    """All that follows from a command, up to the next thing that the table must be told."""
    if state.phase == Phase.MATCH_OVER:
        raise RefusedError(_("the match is over"))
    match command:
        case Throw(roll):
            return _throw(state, roll)
        case Move(seat, steps):
            return _move(state, seat, steps)
        case Deal(dice):
            return _deal(state, dice)
        case LayOut(dice):
            return [_lay_out(state, dice)]
        case SetUp(situation, seat):
            return _set_up(state, situation, seat)
        case Double(seat):
            expect(state, Phase.ROLL, seat)
            if not state.may_double:
                raise RefusedError(_("you may not double now"))
            return [events.Doubled(seat)]
        case Take(seat):
            expect(state, Phase.DOUBLED, seat)
            return [events.Took(seat)]
        case Pass(seat):
            expect(state, Phase.DOUBLED, seat)
            return [events.Passed(seat), *end_game(state, other(seat), state.cube_value, How.PASSED)]
        case Resign(seat, on_time=True):
            return [events.Resigned(seat, whole_match=True, on_time=True), events.MatchEnded(other(seat))]
        case Resign(seat, whole_match):
            return _resign(state, seat, whole_match)


def expect(state: State, phase: Phase, seat: int) -> None:
    if state.phase != phase:
        causes = {
            Phase.ROLL: _("it is not the time to roll or double"),
            Phase.MOVE: _("it is not the time to move"),
            Phase.DOUBLED: _("it is not the time to take or pass"),
        }
        raise RefusedError(causes[phase])
    if seat != state.actor:
        raise RefusedError(_("it is not your turn"))


def whole_turn(state: State, seat: int, steps: tuple[Step, ...]) -> Turn:
    """The turn that these steps make, if it is legal and finished."""
    expect(state, Phase.MOVE, seat)
    try:
        turn = state.begin_turn().then(*steps)
    except IllegalStepError as error:
        raise RefusedError(str(error)) from None
    if any(asked.end != made.end for asked, made in zip(steps, turn.steps, strict=True)):
        raise RefusedError("a step does not end where its die takes it")
    if not turn.is_complete:
        raise RefusedError("a playable die remains")
    return turn


def end_game(state: State, winner: int | None, points: int, how: How) -> list[Event]:
    """The end of a game, and of the match if that was enough."""
    ended = events.GameEnded(winner, points, how)
    if winner is not None and MONEY != state.terms.length <= state.score[winner] + points:
        return [ended, events.MatchEnded(winner)]
    return [ended]


def _lay_out(state: State, dice: Iterator[int]) -> events.GameStarted:
    if state.phase in IN_PLAY:
        raise RefusedError(_("a game is still being played"))
    position = state.next_terms.variant.layout(state.game + 1, lambda choices: pick(dice, choices))
    return events.GameStarted(position, state.score, state.crawford_is_next)


def _deal(state: State, dice: Iterator[int]) -> list[Event]:
    happened: list[Event] = [_lay_out(state, dice)]
    while (now := state.after(happened)).phase == Phase.OPENING or now.first_roll:
        happened += _throw(now, next_roll(dice))
    return happened


def _set_up(state: State, situation: Situation, seat: int) -> list[Event]:
    position, roll, terms, cube, mine, theirs, crawford, started = situation.checked()
    if state.phase != Phase.NEW or terms != state.terms:
        raise RefusedError(_("a position can only start a new match, on its own terms"))
    if terms.variant.ending(position) or is_deadlocked(position, terms.variant.track):
        raise RefusedError(_("the game in this position is already over"))
    score = (theirs, mine) if seat else (mine, theirs)
    owner = {Owner.NOBODY: None, Owner.MOVER: seat, Owner.OTHER: other(seat)}[cube.owner]
    starter = seat if started else other(seat)
    event = events.GameStarted(seen_by(seat, position), score, crawford, seat, starter, cube.value, owner)
    return [event, *(_throw(state.apply(event), roll) if roll else [])]


def _throw(state: State, roll: Roll) -> list[Event]:
    if state.phase not in (Phase.OPENING, Phase.ROLL):
        raise RefusedError(_("it is not the time to roll"))
    roll = Roll.from_json(roll)
    thrown = events.OpeningThrown(roll) if state.phase == Phase.OPENING else events.Rolled(state.turn, roll)
    state = state.apply(thrown)
    if state.phase == Phase.MOVE and state.begin_turn().is_complete:
        return [thrown, *_move(state, state.turn, ())]
    return [thrown]


def _move(state: State, seat: int, steps: tuple[Step, ...]) -> list[Event]:
    turn = whole_turn(state, seat, steps)
    moved = events.Moved(seat, turn.steps)
    ending = state.situation.ending(turn.position)
    if ending is None:
        return [moved]
    winner = None if ending.mover_won is None else seat if ending.mover_won else other(seat)
    return [moved, *end_game(state, winner, state.situation.points(ending.how), ending.how)]


def _resign(state: State, seat: int, whole_match: bool) -> list[Event]:
    if whole_match and state.terms.length == MONEY:
        return _leave_session(state, seat)
    if whole_match:
        return [events.Resigned(seat, whole_match), events.MatchEnded(other(seat))]
    if state.phase not in IN_PLAY:
        raise RefusedError(_("no game is being played"))
    return [events.Resigned(seat), *end_game(state, other(seat), state.resignation_cost(seat), How.RESIGNED)]


def _leave_session(state: State, seat: int) -> list[Event]:
    """Whoever leads once the game in play is paid for has won. At a level score, that is the one who stayed."""
    happened: list[Event] = [events.Resigned(seat, whole_match=True)]
    if state.phase in IN_PLAY:
        happened.append(events.GameEnded(other(seat), state.resignation_cost(seat), How.RESIGNED))
    score = state.after(happened).score
    return [*happened, events.MatchEnded(seat if score[seat] > score[other(seat)] else other(seat))]
