"""A burst of paper over the board, for a win."""

import cmath
from random import uniform

from game.ui.shell.markup import joined, tag
from web.board.motion import animate, reduced_motion
from web.shell.dom import element

PIECES = {"game": 16, "match": 48}
SECONDS = 2.2


def throw(cheer: str, pace: float) -> None:
    if reduced_motion.matches:
        return
    air = element("confetti")
    air.innerHTML = joined([tag("i")] * PIECES[cheer])
    for piece in air.children:
        top, spin = cmath.rect(uniform(18, 52), uniform(-cmath.pi, 0)), uniform(-900, 900)
        path = [
            _frame(0j, 0) | {"opacity": 1, "easing": "cubic-bezier(.1, .8, .3, 1)"},
            _frame(top, spin / 3) | {"opacity": 1, "offset": 0.3, "easing": "ease-in"},
            _frame(complex(top.real * 1.2, 55), spin) | {"opacity": 0},
        ]
        animate(piece, path, SECONDS * pace * uniform(0.8, 1.2), easing="linear")


def _frame(where: complex, degrees: float) -> dict[str, object]:
    return {"transform": f"translate({where.real:.1f}cqw, {where.imag:.1f}cqh) rotate3d(1, 1, 1, {degrees:.0f}deg)"}
