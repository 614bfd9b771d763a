"""Checks that an event from a file could have happened, before it is trusted."""

from game.i18n import _
from game.rules import MONEY, How
from game.rules.cube import LARGEST_RECORDED
from game.table import events
from game.table.events import Event
from game.table.referee import RefusedError, expect, whole_turn
from game.table.state import IN_PLAY, Phase, State, other


def audit(state: State, event: Event) -> None:
    """Raises unless the event fits the state. Points and the right to double are left to the house that kept score."""
    if state.phase == Phase.MATCH_OVER:
        raise RefusedError(_("the match is over"))
    match event:
        case events.GameStarted():
            state.apply(event).situation.checked()
        case events.Misplayed(seat):
            expect(state, Phase.MOVE if state.roll else Phase.ROLL, seat)
            state.apply(event).situation.checked()
        case events.OpeningThrown() if state.phase != Phase.OPENING:
            raise RefusedError(_("it is not the time for the opening throw"))
        case events.Rolled(seat):
            expect(state, Phase.ROLL, seat)
        case events.Doubled(seat):
            expect(state, Phase.ROLL, seat)
            if state.cube_owner == other(seat) or state.cube_value >= LARGEST_RECORDED:
                raise RefusedError(_("the cube is not this side's to turn"))
        case events.Moved(seat, steps) if whole_turn(state, seat, steps).steps != steps:
            raise RefusedError("a step is wrong about whether it hits")
        case events.Took(seat) | events.Passed(seat):
            expect(state, Phase.DOUBLED, seat)
        case events.Resigned(whole_match=False) | events.CubeSet() | events.GameEnded() if state.phase not in IN_PLAY:
            raise RefusedError(_("no game is being played"))
        case events.GameEnded(winner, points, how) if not (winner is None) == (points == 0) == (how == How.DRAW):
            raise RefusedError("a draw, and only a draw, has no winner and no points")
        case events.MatchEnded(winner) if MONEY != state.terms.length <= state.score[other(winner)]:
            raise RefusedError(_("the other side has won the match"))
