"""How to play."""

import js


def show() -> None:
    js.document.getElementById("help").showModal()
