"""Where a feature plugs into the page. Each folder's `main.py` does so in its `install(app)`."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from game.ui.session.session import News, Session


class EndButton(NamedTuple):
    """A button that a feature adds."""

    label: str
    run: Callable[[], object]  # May be async.
    offered: Callable[[], bool] = lambda: True
    primary: bool = False


class Hooks:
    def __init__(self) -> None:
        self.draw: Callable[[list[News]], None] = lambda news: None  # The table's, given what has just come into view.
        self.more: list[Callable[[], Any]] = []  # Each gives its element of More, brought up to date, as More opens.
        self.endings: list[EndButton] = []  # On the card at the end of a game or match.
        self.before_done: list[Callable[[Session], Awaitable[bool]]] = []  # False leaves the play unconfirmed.
        self.match_ended: list[Callable[[Session], object]] = []  # May be async.
        self.changed: list[Callable[[], None]] = []  # After each drawing, so on every tap: keep it quick.
        self.settings_changed: list[Callable[[], None]] = []
        self.links: list[Callable[[str], Awaitable[bool]]] = []  # Given the address's fragment; True claims it.
