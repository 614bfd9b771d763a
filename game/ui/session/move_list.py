"""The moves of the game so far, and how the board stood after any of them."""

from typing import NamedTuple

from game.formats.notation import notation
from game.formats.saved.bookmark import Bookmark
from game.i18n import _
from game.table import Doubled, GameStarted, Moved, OpeningThrown, Passed, Rolled, Took
from game.ui.board.scene import Journey, Scene, Side
from game.ui.session.board_view import scene
from game.ui.session.session import Session


class ListedMove(NamedTuple):
    event: int  # Its place among the match's events.
    side: Side
    roll: str
    text: str


def listed_moves(session: Session) -> list[ListedMove]:
    """Only what has been shown, so that the list gives nothing away."""
    events, shown = session.match.events, session.bookmark.events
    start = next((index for index in reversed(range(shown)) if isinstance(events[index], GameStarted)), 0)
    cube_words = {Doubled: _("Doubles"), Took: _("Takes"), Passed: _("Passes")}
    moves, roll = [], ""
    for index, event in enumerate(events[start:shown], start):
        if isinstance(event, Rolled | OpeningThrown):
            roll = str(event.roll)
        elif isinstance(event, Moved | Doubled | Took | Passed):
            side = session.side_of(event.seat)
            if isinstance(event, Moved):
                moves.append(ListedMove(index, side, roll, notation(event.steps) or _("no move")))
            else:
                moves.append(ListedMove(index, side, "", cube_words[type(event)]))
    return moves


def step(session: Session, direction: int) -> None:
    """Looks one move earlier or later. Past the last lies the game itself."""
    stops = [*(move.event for move in listed_moves(session)), None]
    session.looking_at = stops[max(0, min(stops.index(session.looking_at) + direction, len(stops) - 1))]


def session_after(session: Session, index: int) -> Session:
    """A stand-in that has got only as far as this event."""
    then = Session(session.driver, session.settings, Bookmark(index + 1))
    then.seat, then.draft = session.seat, None
    return then


def scene_of(then: Session) -> Scene:
    """With the move just made marked, whoever made it."""
    event = then.frame.event
    if not isinstance(event, Moved):
        return scene(then)
    side = then.side_of(event.seat)
    return scene(then)._replace(turn=side, marks=tuple(Journey(side, each.start, each.end) for each in event.steps))
