"""What the board shows of a session."""

from game.rules import Position, Roll, Terms
from game.table import OpeningThrown, Phase, other
from game.ui.board.scene import CubeFace, Die, Dot, Journey, Scene, start_scene
from game.ui.session.draft import Draft
from game.ui.session.session import Session


def preview(terms: Terms) -> Scene:
    """A start of these terms, for when no game is on. A random layout gets one example."""
    return start_scene(terms.variant)._replace(cube=CubeFace(1) if terms.cube else None)


def shown_position(session: Session) -> Position:
    return session.draft.turn.position if session.draft else session.frame.position_for(session.seat)


def scene(session: Session) -> Scene:
    frame, seat, draft = session.frame, session.seat, session.draft
    state = frame.state
    dark = seat == 1 if len(session.driver.seats) == 2 else None  # Two on one device are White and Black.
    if state.phase == Phase.NEW:
        return preview(state.terms)._replace(dark=dark)
    shown = Scene(
        shown_position(session),
        _dice(session, seat),
        _dice(session, other(seat)),
        turn=None if state.actor is None else session.side_of(state.actor),
        cube=_cube(session),
        marks=_marks(session),
        dark=dark,
        variant=state.terms.variant,
        guide=session.settings.shows_guide,
    )
    if not draft or session.phase != "move":
        return shown
    shown = with_draft(shown, draft)._replace(swappable=session.settings.one_tap)
    return shown if session.settings.hints else shown._replace(dots=())


def with_draft(shown: Scene, draft: Draft) -> Scene:
    """With the bottom side's unconfirmed play, and what it may do next."""
    return shown._replace(
        position=draft.turn.position,
        my_dice=_draft_dice(draft),
        selected=draft.selected,
        movable=draft.movable,
        dots=tuple(Dot(end, len(route) > 1) for end, route in draft.destinations.items()),
    )


def _dice(session: Session, seat: int) -> tuple[Die, ...]:
    state, event, rolls, steps, *_ = session.frame
    if session.entered and (state.phase == Phase.OPENING or seat == state.turn):  # Real dice, before Roll.
        return tuple(map(Die, session.entered[seat : seat + 1] if state.phase == Phase.OPENING else session.entered))
    if state.phase == Phase.OPENING:
        return (Die(event.roll[seat]),) if isinstance(event, OpeningThrown) else ()
    roll = rolls[seat]
    if roll is None or state.phase == Phase.DOUBLED or (seat == state.turn and state.phase == Phase.ROLL):
        return ()
    if seat != state.turn or not state.roll:
        return Die(roll.high), Die(roll.low)
    return _draft_dice(session.draft) if session.draft else _spent(roll, [step.die for step in steps])


def _draft_dice(draft: Draft) -> tuple[Die, ...]:
    roll = draft.turn.roll
    dice = _spent(roll, [step.die for step in draft.steps] if draft.movable or not draft.steps else list(roll.dice))
    return dice[::-1] if draft.low_first and not roll.is_double else dice


def _spent(roll: Roll, used: list[int]) -> tuple[Die, ...]:
    return tuple(Die(die, roll.dice[:index].count(die) < used.count(die)) for index, die in enumerate(roll.dice))


def _cube(session: Session) -> CubeFace | None:
    state = session.frame.state
    if not state.situation.cube_in_play:
        return None
    if state.phase == Phase.DOUBLED:
        return CubeFace(2 * state.cube_value, session.side_of(other(state.turn)), offered=True)
    return CubeFace(state.cube_value, None if state.cube_owner is None else session.side_of(state.cube_owner))


def _marks(session: Session) -> tuple[Journey, ...]:
    play = session.frame.last_play
    if play is None or play.seat == session.seat:
        return ()
    return tuple(Journey("theirs", step.start, step.end) for step in play.steps)
