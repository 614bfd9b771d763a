"""Travelling checkers and tumbling dice. The scene is already drawn; these only decorate the way there."""

import json
from typing import Any

import js
from markupsafe import Markup

from game.ui.board import svg
from game.ui.board.flights import Flight
from game.ui.board.geometry import Spot
from game.ui.board.scene import Scene, Side
from game.ui.shell.markup import joined, tag
from web.board.surface import Surface

EASING = "cubic-bezier(.35, 0, .25, 1)"
TUMBLE_SECONDS = 0.32


def loose_checker(colour: str) -> Markup:
    """A checker at the board's corner, for `shifted` to carry about."""
    return tag("g", svg.sprite(colour, Spot(0, 0), svg.use("checker")))


def shifted(where: Spot) -> str:
    return f"translate({svg.across(where.x)}, {svg.down(where.y)})"


class Motion:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._reduced = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._flying: list[Any] = []

    def fly(self, scene: Scene, flights: list[Flight], seconds: float) -> None:
        for animation in self._flying:
            animation.cancel()
        self._flying = []
        if not flights or self._reduced.matches:
            return
        air = self._surface.node("air")
        flights = sorted(flights, key=lambda flight: not flight.hit)  # A hitter lands on top.
        air.innerHTML = joined(loose_checker(scene.colour(flight.side)) for flight in flights)
        for flight, checker in zip(flights, air.children, strict=True):
            wait = seconds * 0.8 if flight.hit else 0
            path = [{"transform": shifted(where), "opacity": 1} for where in (flight.start, flight.end)]
            self._flying.append(_animate(checker, path, seconds, wait))
            if flight.depth is not None:
                landed = self._surface.piece(flight.layer, flight.depth)
                self._flying.append(_animate(landed, [{"opacity": 0}] * 2, seconds, wait))

    def tumble(self, side: Side) -> None:
        if self._reduced.matches:
            return
        for index, face in enumerate(self._surface.node(f"dice-{side}").querySelectorAll(".face")):
            thrown = {"transform": f"rotate({-200 if index % 2 else 160}deg) scale(.4)", "opacity": 0, "offset": 0}
            _animate(face, [thrown], TUMBLE_SECONDS)

    def freeze(self, is_frozen: bool) -> None:
        for animation in self._flying:
            if animation.playState in ("running", "paused"):
                animation.pause() if is_frozen else animation.play()


def _animate(element: Any, frames: list[Any], seconds: float, wait: float = 0) -> Any:
    timing = {"duration": seconds * 1000, "delay": wait * 1000, "easing": EASING, "fill": "backwards"}
    return element.animate(js.JSON.parse(json.dumps(frames)), js.JSON.parse(json.dumps(timing)))
