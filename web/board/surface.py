"""The board's SVG elements. Each call into JavaScript is slow, so only what changed is touched."""

from typing import Any

import js
from markupsafe import Markup

from game.ui.board import drawing, svg, words
from game.ui.board.geometry import HEIGHT, PLACES, WIDTH, Spot, tap_area
from game.ui.board.scene import Scene
from game.ui.shell.markup import tag
from web.shell.dom import set_attribute

FIRST_FOCUS = 24


class Surface:
    def __init__(self, element: Any, *, playable: bool) -> None:
        self.element = element
        self.scene: Scene | None = None
        self._playable = playable
        self._nodes: dict[str, Any] = {}
        self._markup: dict[str, Markup] = {}
        self._attributes: dict[tuple[str, str], str | None] = {}

    def show(self, scene: Scene) -> None:
        layers = drawing.layers(scene)
        if self.scene is None:
            self._build(layers)
        self.scene = scene
        for name, markup in layers.items():
            if markup != self._markup[name]:
                self.node(name).innerHTML = markup
        self._markup = layers
        hints = {dot.point: "more" if dot.combined else "one" for dot in scene.dots}
        for place in PLACES:
            self._set(f"place-{place}", "aria-label", words.describe_place(scene, place))
            self._set(f"place-{place}", "data-hint", hints.get(place))
        self._set("table", "aria-label", words.describe_table(scene))
        self._set("surface", "data-turn", scene.turn)
        self._set("surface", "data-colour", scene.colour("mine"))

    def node(self, name: str) -> Any:
        if name not in self._nodes:
            self._nodes[name] = self.element.querySelector(f'[data-part="{name}"]')
        return self._nodes[name]

    def piece(self, layer: str, depth: int = 0) -> Any:
        """A checker's element, counted from the top of its stack."""
        pieces = self.node(layer).querySelectorAll(".piece")
        return pieces.item(pieces.length - 1 - depth)

    def unturned(self, across: float, down: float) -> tuple[float, float]:
        """A direction in the window, as it is on the board before the style sheet turns it."""
        turn = js.DOMMatrix.new(js.getComputedStyle(self.node("surface")).transform)
        return turn.a * across + turn.b * down, turn.c * across + turn.d * down

    def locate(self, x: float, y: float) -> Spot:
        """A point of the window, in the board's units."""
        box = self.node("surface").getBoundingClientRect()
        across, down = self.unturned((x - box.left) / box.width - 0.5, (y - box.top) / box.height - 0.5)
        return Spot((across + 0.5) * WIDTH, (down + 0.5) * HEIGHT)

    def _set(self, part: str, attribute: str, value: str | None) -> None:
        if self._attributes.get((part, attribute)) != value:
            self._attributes[part, attribute] = value
            set_attribute(self.node(part), attribute, value)

    def _build(self, layers: dict[str, Markup]) -> None:
        self._markup = layers
        groups = (tag("g", markup, data_part=name) for name, markup in (layers | {"air": "", "hand": ""}).items())
        art = tag("g.art", tag("g", drawing.table(), *groups, aria_hidden="true"), data_part="table", role="img")
        self.element.innerHTML = tag("svg.surface", art, *map(self._place, PLACES), data_part="surface", role="none")

    def _place(self, place: int) -> Markup:
        return tag(
            "rect.place",
            data_part=f"place-{place}",
            role="button" if self._playable else "img",
            tabindex=self._playable and (0 if place == FIRST_FOCUS else -1),
            data_point=self.element.id == "board" and drawing.place_name(place),  # Outside programs expect one of each.
            **svg.placed(tap_area(place)),
        )


def place_of(element: Any) -> int | None:
    """The place that an event's target stands for."""
    kind, _, place = (element.getAttribute("data-part") or "").partition("-")
    return int(place) if kind == "place" else None
