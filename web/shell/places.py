"""Every place has an address, which is the page's fragment, so that Back, Forward and reload work as anywhere."""

import re
from contextlib import suppress
from typing import Any

from js import document, history, location, window
from pyodide.ffi import JsException

from web.shell.dom import close_all, element

TABLE = "game"  # The screen of the empty address, and of any match.
# An address's first word, and the folder of the place that answers to it.
FOLDERS = {name: name for name in ("games", "learn", "study", "position", "transcribe", "club")} | {"more": "settings"}
FOLDERS |= dict.fromkeys(("friends", "join", "seat", "watch"), "friend") | {"lounge": "club", "match": "study"}
# The bar's controls, and the first words that each stands for.
MARKED = {"to-games": ("games",), "to-friends": ("friends",), "to-clubs": ("club", "lounge"), "to-learn": ("learn",)}
MARKED |= {"to-study": ("study", "position", "transcribe"), "more": ("more",)}


def current() -> str:
    return str(location.hash).removeprefix("#")


def first_word(address: str) -> str:
    return re.split("[/=]", address)[0]


def write_address(address: str, *, replace: bool) -> None:
    url = location.pathname + location.search + (f"#{address}" if address else "")
    with suppress(JsException):  # Safari allows a hundred of these in ten seconds.
        (history.replaceState if replace or address == current() else history.pushState)(None, "", url)


class ScreenSwitch:
    """Shows one screen at a time, and titles the tab after it."""

    def __init__(self) -> None:
        self.shown = TABLE
        self._title = self._game_title = str(document.title)
        self._mark = ""
        self._scrolled: dict[str, float] = {}
        history.scrollRestoration = "manual"

    @property
    def is_at_table(self) -> bool:
        return self.shown == TABLE

    def show(self, name: str) -> None:
        screen = element(name)
        heading = screen.querySelector("h1")
        self._title = self._game_title if name == TABLE else f"{heading.textContent} · {self._game_title}"
        self.mark_title(self._mark)
        for control, words in MARKED.items():
            element(control).ariaCurrent = "page" if name != TABLE and first_word(current()) in words else None
        if name != self.shown:
            self._turn_to(name, screen, heading)

    def mark_title(self, mark: str) -> None:
        """With what waits for the player, on every screen from now on."""
        self._mark = mark
        document.title = f"● {mark} · {self._title}" if mark else self._title

    def _turn_to(self, name: str, screen: Any, heading: Any) -> None:
        close_all()
        self._scrolled[self.shown] = 0 if self.shown == TABLE else window.scrollY
        element(self.shown).hidden, screen.hidden, self.shown = True, False, name
        heading.tabIndex = -1
        heading.focus(preventScroll=True)
        window.scrollTo(0, self._scrolled.get(name, 0))
