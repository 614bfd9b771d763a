"""What all the coach's screens do alike."""

from collections.abc import Callable
from typing import Any

import js

from game.ui.markup import Html
from web.shell.dom import element, listen


def fill(name: str, markup: Html) -> None:
    element(name).innerHTML = markup


def write(name: str, text: str) -> None:
    element(name).textContent = text


def enable(name: str, enabled: bool) -> None:
    """For a button that may have the focus, which `disabled` would throw away."""
    element(name).setAttribute("aria-disabled", "false" if enabled else "true")


def on_close(dialog: Any, handler: Callable[[], object]) -> None:
    """The event comes late, and does not count if the dialog has been opened again by then."""
    listen(dialog, "close", lambda _event: None if dialog.open else handler())


def close_all() -> None:
    for dialog in js.document.querySelectorAll("dialog.coach[open]"):
        dialog.close()
