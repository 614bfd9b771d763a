"""What the browser keeps between visits. Storage may be blocked, full or damaged, and the game plays on regardless."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Protocol, TypeVar

from game.formats.record import NewerVersionError
from game.i18n import _
from game.rules.json_fields import Json, compact, read_int, read_object

T = TypeVar("T")
PREFIX = "sheshbesh."


class Shelf(Protocol):
    """Text by key, like `localStorage`. Any method may raise OSError."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...


class Storage:
    """Never raises. Keys are given without the prefix that keeps them apart from other pages' on the same host."""

    def __init__(self, shelf: Shelf) -> None:
        self.make_room: list[Callable[[], bool]] = []  # Each gives up something that matters less, or returns False.
        self._shelf = shelf
        self._unsaved: set[str] = set()
        self._protected: set[str] = set()
        self._is_blocked = False
        self._news = ""

    @property
    def warning(self) -> str:
        """What the player should know about their saved things."""
        if self._unsaved or self._is_blocked:
            failure = _("This browser cannot save your game: its storage is blocked or full. You can still play.")
            return f"{self._news} {failure}".strip()
        return self._news

    def dismiss(self) -> None:
        self._news = ""

    def read(self, key: str) -> str | None:
        try:
            return self._shelf.get(PREFIX + key)
        except OSError:
            self._is_blocked = True
            return None

    def write(self, key: str, text: str, *, optional: bool = False) -> bool:
        """What is `optional` has no room made for it, and its failure is the caller's to tell."""
        while not self._try_to_write(key, text):
            if optional:
                return False
            if not any(give_way() for give_way in self.make_room):
                self._unsaved.add(key)
                return False
        self._unsaved.discard(key)
        return True

    def remove(self, key: str) -> None:
        self._unsaved.discard(key)
        with suppress(OSError):
            self._shelf.remove(PREFIX + key)

    def save(self, key: str, data: Json, *, optional: bool = False) -> bool:
        return self.write(key, compact(data), optional=optional)

    def load(self, key: str, version: int, parse: Callable[[Json], T]) -> T | None:
        """Reads JSON of this version or an older one. What is newer, or makes `parse` raise, is set aside."""
        text = self.read(key)
        if text is None:
            return None
        try:
            data = read_object(json.loads(text), "a save")
            if read_int(data.get("version"), "the version", 1, 2**53) > version:
                raise NewerVersionError("a newer release wrote it")
            return parse(data)
        except NewerVersionError:
            self._news = _("A save from a newer version of the game could not be opened. It was set aside, not erased.")
        except (ValueError, RecursionError):
            self._news = _("A save was damaged and could not be opened. It was set aside, not erased.")
        self._protected.add(key)
        self._set_aside(key)
        return None

    def _try_to_write(self, key: str, text: str) -> bool:
        if key in self._protected and not self._set_aside(key):
            return False
        try:
            self._shelf.set(PREFIX + key, text)
        except OSError:
            return False
        return True

    def _set_aside(self, key: str) -> bool:
        """Moves a key's text to the first free `KEY.aside.N`. Until that works, the key is not written."""
        try:
            if (text := self._shelf.get(PREFIX + key)) is not None:
                places = (f"{PREFIX}{key}.aside.{number}" for number in count(1))
                self._shelf.set(next(place for place in places if self._shelf.get(place) in (None, text)), text)
                self._shelf.remove(PREFIX + key)
        except OSError:
            return False
        self._protected.discard(key)
        return True
