"""What a tap or a drag does to the checkers in the editor."""

from enum import StrEnum

from game.i18n import _
from game.rules import BAR, OFF, POINTS, GameError, Play, Variant
from game.rules.steps import moved
from game.table import seen_by
from game.ui.analysis.diagrams import diagram
from game.ui.board.scene import SIDES, Scene
from game.ui.position.setup import BOTTOM, Setup


class Tool(StrEnum):
    """What a tap does. A drag moves a checker with any of them."""

    MOVE = "move"
    ADD_BOTTOM = "add-bottom"
    ADD_TOP = "add-top"
    REMOVE = "remove"


class Editor:
    """Places are the bottom side's. A method that cannot do as asked raises GameError, and changes nothing."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.tool = Tool.MOVE
        self.held: tuple[int, int] | None = None  # The seat and the place of the checker that is picked up.
        self._earlier: list[Setup] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def scene(self, play: Play | None = None) -> Scene:
        shown = diagram(self.setup.question, BOTTOM, None if self.held else play)
        seat, place = self.held or (BOTTOM, None)
        places = frozenset(each for each in (OFF, *POINTS, BAR) if self._seat_at(each) is not None)
        return shown._replace(selected=place, selected_side=SIDES[seat], movable=places)

    def change(self, setup: Setup) -> None:
        self.held = None
        if setup != self.setup:
            self._earlier.append(self.setup)
            self.setup = setup

    def undo(self) -> None:
        self.held = None
        self.setup = self._earlier.pop() if self._earlier else self.setup

    def tap(self, place: int | None) -> None:
        if self.held:
            self.drop(self.held[1] if place is None else place)
        elif place is None:
            return
        elif self.tool == Tool.MOVE:
            self.lift(place)
        elif self.tool == Tool.REMOVE:
            if (seat := self._seat_at(place)) is not None:
                self._move(seat, place, OFF)
        elif place != OFF:
            self._move(self._adding, OFF, place)

    def lift(self, place: int) -> None:
        seat = self._seat_at(place)
        self.held = None if seat is None else (seat, place)

    def drop(self, place: int | None) -> None:
        """Anywhere but on a point or the bar, the checker leaves the board."""
        held, self.held = self.held, None
        if held:
            self._move(*held, OFF if place is None else place)

    @property
    def _adding(self) -> int:
        return int(self.tool == Tool.ADD_TOP)

    @property
    def _variant(self) -> Variant:
        return self.setup.bottom.terms.variant

    def _own(self, seat: int, place: int) -> int:
        """A place in this side's own numbering."""
        return self._variant.opposite(place) if seat and place in POINTS else place

    def _seat_at(self, place: int) -> int | None:
        """Whose checker is on top. The bar may have both sides', and the tray that can be tapped is the bottom's."""
        for seat in (BOTTOM,) if place == OFF else (self._adding, 1 - self._adding):
            view, point = seen_by(seat, self.setup.bottom.position), self._own(seat, place)
            if view.mine[point] and point not in view.my_pinned:
                return seat
        return None

    def _move(self, seat: int, start: int, end: int) -> None:
        """As in play, a lone checker that it lands on is hit or pinned."""
        variant, view = self._variant, seen_by(seat, self.setup.bottom.position)
        start, end = self._own(seat, start), self._own(seat, end)
        if start == end:
            return
        if not view.mine[start]:
            raise GameError(_("All of this side's checkers are on the board. Move one, or remove one first."))
        if end == BAR and not variant.has_bar:
            raise GameError(_("This game has no bar."))
        view = view._replace(mine=moved(view.mine, start, end))
        if start in POINTS and not view.mine[start]:
            view = view._replace(their_pinned=view.their_pinned - {variant.opposite(start)})
        theirs = variant.opposite(end)
        if end in POINTS and view.theirs[theirs] and theirs not in view.their_pinned:
            if view.theirs[theirs] >= variant.holding or end in view.my_pinned:
                raise GameError(_("The other side holds this point."))
            view = variant.land(view, theirs)
        self.change(self.setup.changed(position=seen_by(seat, view)))
