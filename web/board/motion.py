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
TUMBLE_SECONDS = 0.55
SHOCK_SECONDS = 0.35
# A die on its way in from the thrower's edge: share of the time, distance left, degrees left, and size.
TUMBLE = ((0, 260, 520, 1.35), (0.45, 70, 170, 0.92), (0.68, 24, 55, 1.14), (0.86, -5, -10, 0.97), (1, 0, 0, 1))

reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")


def loose_checker(colour: str) -> Markup:
    """A checker at the board's corner, for `shifted` to carry about."""
    return tag("g", svg.sprite(colour, Spot(0, 0), svg.use("checker")))


def shifted(where: Spot) -> str:
    return f"translate({svg.across(where.x)}, {svg.down(where.y)})"


class Motion:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.pace = 1.0  # The player's Speed: how long things take.
        self._flying: list[Any] = []

    def fly(self, scene: Scene, flights: list[Flight], seconds: float) -> None:
        for animation in self._flying:
            animation.cancel()
        self._flying = []
        if not flights or reduced_motion.matches:
            return
        air = self._surface.node("air")
        flights = sorted(flights, key=lambda flight: not flight.hit)  # A hitter lands on top.
        air.innerHTML = joined(loose_checker(scene.colour(flight.side)) for flight in flights)
        for flight, checker in zip(flights, air.children, strict=True):
            wait = seconds * 0.8 if flight.hit else 0
            path = [{"transform": shifted(where), "opacity": 1} for where in (flight.start, flight.end)]
            self._flying.append(animate(checker, path, seconds, wait))
            if flight.depth is not None:
                landed = self._surface.piece(flight.layer, flight.depth)
                self._flying.append(animate(landed, [{"opacity": 0}] * 2, seconds, wait))
        for flight in flights:
            if flight.hit:
                self._strike(flight.start, seconds * 0.8)

    def tumble(self, side: Side) -> None:
        if reduced_motion.matches:
            return
        edge = 1 if side == "mine" else -1
        for index, face in enumerate(self._surface.node(f"dice-{side}").querySelectorAll(".face")):
            way, path = -1 if index % 2 else 1, []
            for share, far, turn, size in TUMBLE:
                pose = f"translate({way * far / 5}px, {edge * far}px) rotate({way * turn}deg) scale({size})"
                path.append({"offset": share, "transform": pose})
            animate(face, path, (TUMBLE_SECONDS + index * 0.04) * self.pace, easing="ease-out")

    def _strike(self, where: Spot, wait: float) -> None:
        """A ring spreads from a checker that is hit, and the board jumps."""
        air = self._surface.node("air")
        air.insertAdjacentHTML("beforeend", svg.sprite("shock", where, tag("circle", r=50)))
        spread = [{"transform": "scale(.9)", "opacity": 0}, {"opacity": 1, "offset": 0.05}, {"transform": "scale(2.4)"}]
        self._flying.append(animate(air.lastChild.firstChild, spread, SHOCK_SECONDS * self.pace, wait, "ease-out"))
        jolt = [{"translate": f"0 {pixels}px"} for pixels in (0, 3, -2, 0)]
        animate(self._surface.node("table"), jolt, SHOCK_SECONDS * self.pace / 2, wait)

    def freeze(self, is_frozen: bool) -> None:
        for animation in self._flying:
            if animation.playState in ("running", "paused"):
                animation.pause() if is_frozen else animation.play()


def animate(element: Any, frames: list[Any], seconds: float, wait: float = 0, easing: str = EASING) -> Any:
    timing = {"duration": seconds * 1000, "delay": wait * 1000, "easing": easing, "fill": "backwards"}
    return element.animate(js.JSON.parse(json.dumps(frames)), js.JSON.parse(json.dumps(timing)))
