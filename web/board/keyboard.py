"""The board by keyboard: one tab stop, arrows between places, Enter or Space for a tap."""

from typing import Any

from game.ui.board.geometry import PLACES, neighbour
from game.ui.board.scene import Scene
from web.board.pointer import Act
from web.board.surface import Surface, place_of
from web.shell.dom import listen

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Keyboard:
    def __init__(self, surface: Surface, act: Act) -> None:
        self._surface, self._act = surface, act
        self._row = 0
        listen(surface.element, "keydown", self._press)

    def _press(self, event: Any) -> None:
        place, scene, key = place_of(event.target), self._surface.scene, event.key
        if place is None or scene is None or event.ctrlKey or event.metaKey or event.altKey:
            return
        if key in ARROWS:
            across, down = self._surface.unturned(*ARROWS[key])
            target, self._row = neighbour(place, self._row, int(across), int(down))
            self._focus(target)
        elif event.code == "KeyN":
            self._focus(_next_choice(scene, place, backwards=event.shiftKey))
        elif key in ("Enter", " ") and scene.movable:  # With nothing to move, they are Done and Roll.
            if not event.repeat:
                self._act(lambda game: game.tap(place))
        else:
            return
        event.preventDefault()
        event.stopPropagation()

    def _focus(self, place: int) -> None:
        self._surface.element.querySelector('[tabindex="0"]').setAttribute("tabindex", "-1")
        target = self._surface.node(f"place-{place}")
        target.setAttribute("tabindex", "0")
        target.focus()


def _next_choice(scene: Scene, place: int, *, backwards: bool) -> int:
    """The next landing dot or, without any, the next checker that can move."""
    choices = {dot.point for dot in scene.dots} or scene.movable
    order = PLACES[::-1] if backwards else PLACES
    after = order.index(place) + 1
    return next((each for each in order[after:] + order[:after] if each in choices), place)
