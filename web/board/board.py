"""A board in an element of the page."""

from typing import Any

from game.ui.board.flights import flights
from game.ui.board.scene import Scene
from game.ui.board.sounds import of_move
from web.board import sound
from web.board.keyboard import Keyboard
from web.board.motion import Motion
from web.board.pointer import Act, Pointer
from web.board.surface import Surface


class Board:
    """Takes over an element of class `board`. Without `act` it is only to look at, and silent.

    Its listeners live as long as the page, so make one for each element and keep it.
    """

    def __init__(self, element: Any, act: Act | None = None) -> None:
        self._surface = Surface(element, playable=act is not None)
        self.motion = Motion(self._surface)
        self._pointer = Pointer(self._surface, act) if act else None
        if act:
            Keyboard(self._surface, act)

    def draw(self, scene: Scene, travel: float = 0.15) -> None:
        """Shows `scene` at once; checkers that moved since the last one take `travel` seconds to arrive."""
        before = self._surface.scene
        if scene == before:
            return
        self._surface.show(scene)
        journeys = flights(before, scene) if before and travel else []
        if self._pointer:
            self._pointer.follow(scene)
            if before and journeys:
                sound.play(of_move(before, scene), 0 if self._pointer.dropping else travel)
            if self._pointer.dropping:  # The hand has carried it there already.
                journeys = [flight._replace(hit=False) for flight in journeys if flight.side == "theirs"]
        if before and before.position != scene.position:
            self.motion.fly(scene, journeys, travel)
