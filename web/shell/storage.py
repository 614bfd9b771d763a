"""`localStorage`, which throws when it is blocked or full."""

from typing import Any

import js
from pyodide.ffi import JsException


class LocalShelf:
    def get(self, key: str) -> str | None:
        text = _ask("getItem", key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        _ask("setItem", key, text)

    def remove(self, key: str) -> None:
        _ask("removeItem", key)


def _ask(method: str, *arguments: str) -> Any:
    try:
        return getattr(js.localStorage, method)(*arguments)
    except (JsException, AttributeError) as error:
        raise OSError(str(error)) from None


async def ask_to_keep() -> bool:
    """Safari erases the storage of a site after a week with no visit, and any browser may when short of room."""
    try:
        return bool(await js.navigator.storage.persist())
    except (AttributeError, JsException):  # Over plain HTTP there is no way to ask.
        return False
