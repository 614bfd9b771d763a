"""A play that is being made and is not confirmed yet."""

from collections import Counter
from collections.abc import Iterable

from game.rules import Step, Turn
from game.ui.board.scene import Journey
from game.ui.session.refusals import ban_on, why_not_land, why_not_lift
from game.ui.session.routes import Route, routes


class Draft:
    """Turns taps and drags into steps. Each method that can be refused returns why, or else an empty string."""

    def __init__(self, turn: Turn) -> None:
        self.moves: list[Route] = []  # One for each tap or drag, which is what Undo takes back.
        self.low_first = False  # The order of the dice for one-tap moves.
        self.selected: int | None = None
        self.destinations: dict[int, Route] = {}
        self._start = turn
        self._reach(turn)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.turn.steps

    def left_of(self, play: Iterable[Step]) -> tuple[Journey, ...]:
        """What is still to make of a suggested play, unless the player has gone another way."""
        wanted, made = (Counter(Journey("mine", *step[:2]) for step in steps) for steps in (play, self.steps))
        return tuple((wanted - made).elements()) if made <= wanted else ()

    def tap(self, point: int | None) -> str:
        """Selects a checker, or moves the selected one. None is anywhere but a point."""
        if point is None or point == self.selected:
            self.deselect()
            return ""
        if self.selected is None:
            return self.lift(point)
        if point in self.movable and point not in self.destinations:
            # The player has changed their mind, or has tried a banned step and should hear why.
            ban = ban_on(self.turn, self.selected, point)
            return self.lift(point) or ban
        return self._land(self.selected, point)

    def tap_to_move(self, point: int) -> str:
        """Moves a checker at once, by the first die that it can use."""
        if point not in self.movable:
            return why_not_lift(self.turn, point)
        steps = [step for step in self.turn.next_steps() if step.start == point]
        self.move((steps[-1 if self.low_first else 0],))
        return ""

    def lift(self, point: int) -> str:
        if point not in self.movable:
            return why_not_lift(self.turn, point)
        self.selected, self.destinations = point, routes(self.turn, point)
        return ""

    def drop(self, point: int | None) -> str:
        """Ends a drag. A checker let go where it was stays selected; one that cannot land goes back."""
        start = self.selected
        if start is None or point == start:
            return ""
        refusal = "" if point is None else self._land(start, point)
        self.deselect()
        return refusal

    def deselect(self) -> None:
        self.selected, self.destinations = None, {}

    def move(self, route: Route) -> None:
        """Raises IllegalStepError, and changes nothing, if the route cannot be played."""
        turn = self.turn.then(*route)
        self.moves.append(turn.steps[len(self.steps) :])
        self._reach(turn)

    def undo(self) -> None:
        self.replace(self.moves[:-1])

    def replace(self, moves: Iterable[Route]) -> None:
        """Starts the turn again, with these moves made."""
        self.moves = []
        self._reach(self._start)
        for route in moves:
            self.move(route)

    def _land(self, start: int, end: int) -> str:
        if end not in self.destinations:
            return why_not_land(self.turn, start, end)
        self.move(self.destinations[end])
        return ""

    def _reach(self, turn: Turn) -> None:
        self.turn = turn
        self.movable = frozenset(step.start for step in turn.next_steps())
        self.deselect()
