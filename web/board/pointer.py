"""Taps and drags, by mouse, finger or pen."""

from collections.abc import Callable
from typing import Any, Protocol

import js
from pyodide.ffi import create_proxy

from game.ui.board.geometry import is_on_my_dice, place_at
from game.ui.board.scene import Scene
from game.ui.board.stacks import is_on_checker, layer_name
from web.board.motion import loose_checker, shifted
from web.board.surface import Surface, place_of
from web.shell.dom import listen

DRAG_PIXELS = 10  # A finger wobbles this much in a tap.


class Gestures(Protocol):
    """Places are the bottom side's: 1 to 24, BAR and OFF. None is anywhere else. Each may say why it cannot work."""

    def tap(self, place: int | None, /) -> str | None: ...

    def lift(self, place: int, /) -> str | None:
        """A drag begins. It goes on only if this draws a scene with `place` selected."""

    def drop(self, place: int | None, /) -> str | None: ...


Gesture = Callable[[Gestures], str | None]
Act = Callable[[Gesture], object]  # Makes a gesture on whatever is being played or edited, and draws what came of it.


class Pointer:
    def __init__(self, surface: Surface, act: Act) -> None:
        self.dropping = False
        self._surface, self._act = surface, act
        self._press: tuple[int, float, float] | None = None
        self._carried: int | None = None
        self._dragged = False
        # Python hears of moves only while a button is down.
        release = create_proxy(self._release)
        self._tracking = {"pointermove": create_proxy(self._move), "pointerup": release, "pointercancel": release}
        listen(surface.element, "pointerdown", self._down)
        listen(surface.element, "mousedown", self._keep_focus_away)
        listen(surface.element, "click", self._click)
        listen(surface.element, "touchmove", self._keep_from_scrolling)

    def follow(self, scene: Scene) -> None:
        """Lets go of a checker that the game has taken back, as on Pause or Undo."""
        if self._carried is not None and scene.selected != self._carried:
            self._put_down()

    def _keep_focus_away(self, event: Any) -> None:
        """Enter and Space stay the game's keys after a click on the board."""
        event.preventDefault()
        js.document.activeElement.blur()

    def _keep_from_scrolling(self, event: Any) -> None:
        """A swipe scrolls the page, unless it carries a checker or is about to."""
        scene = self._surface.scene
        if self._carried is not None or (self._press and scene and self._press[0] in scene.movable):
            event.preventDefault()

    def _click(self, event: Any) -> None:
        if not event.detail:  # A screen reader's click, which has no position and ends no drag.
            self._act(lambda game: game.tap(place_of(event.target)))
        elif not self._dragged:
            self._act(lambda game: game.tap(None if self._swaps_dice(event) else place_of(event.target)))

    def _swaps_dice(self, event: Any) -> bool:
        scene = self._surface.scene
        if scene is None or not scene.swappable:
            return False
        return is_on_my_dice(self._surface.locate(event.clientX, event.clientY), len(scene.my_dice))

    def _down(self, event: Any) -> None:
        if not event.isPrimary or event.button:
            return
        self._dragged = False
        place = place_of(event.target)
        if place is not None and (event.pointerType == "mouse" or self._is_grip(place, event)):
            self._press = (place, event.clientX, event.clientY)
            for kind, listener in self._tracking.items():
                js.document.addEventListener(kind, listener)

    def _is_grip(self, place: int, event: Any) -> bool:
        """A finger takes hold anywhere on a point that can move, and elsewhere only on the checkers themselves."""
        scene, where = self._surface.scene, self._surface.locate(event.clientX, event.clientY)
        return scene is not None and (
            (place in scene.movable and scene.turn == "mine") or is_on_checker(scene, place, where)
        )

    def _move(self, event: Any) -> None:
        if not event.isPrimary:
            return
        x, y = event.clientX, event.clientY
        if self._press:
            place, from_x, from_y = self._press
            if abs(complex(x - from_x, y - from_y)) > DRAG_PIXELS and self._leaves_a_tap(place, x, y):
                self._lift(place)
        if self._carried is not None:
            self._surface.node("hand").style.transform = shifted(self._surface.locate(x, y))

    def _leaves_a_tap(self, place: int, x: float, y: float) -> bool:
        """With another checker selected, a smudged tap on its destination is still a tap."""
        scene = self._surface.scene
        return scene is None or scene.selected in (None, place) or place_at(self._surface.locate(x, y)) != place

    def _lift(self, place: int) -> None:
        self._press = None
        self._dragged = True
        self._act(lambda game: game.lift(place))
        scene = self._surface.scene
        if scene and scene.selected == place:
            self._carried, side = place, scene.selected_side
            self._surface.node("hand").innerHTML = loose_checker(scene.colour(side))
            self._surface.piece(layer_name(scene, side, scene.on_board(side, place))).classList.add("lifted")

    def _release(self, event: Any) -> None:
        if not event.isPrimary:
            return
        self._press = None
        for kind, listener in self._tracking.items():
            js.document.removeEventListener(kind, listener)
        if self._carried is None:
            return
        is_let_go = event.type == "pointerup"  # Otherwise the browser took the touch, and the checker goes back.
        landing = place_at(self._surface.locate(event.clientX, event.clientY)) if is_let_go else self._carried
        self._put_down()
        self.dropping = True
        try:
            self._act(lambda game: game.drop(landing))
        finally:
            self.dropping = False

    def _put_down(self) -> None:
        self._carried = None
        self._surface.node("hand").innerHTML = ""
        for piece in self._surface.element.querySelectorAll(".lifted"):
            piece.classList.remove("lifted")
