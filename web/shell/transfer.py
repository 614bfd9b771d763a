"""Text and files between the page and the rest of the device."""

from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

BLOB_LIFE_MS = 60_000  # Long enough for the browser to have read it.


async def copy(field: Any) -> bool:
    """Copies a text field, and leaves it selected in case the player must do that by hand."""
    field.select()
    try:
        await js.navigator.clipboard.writeText(field.value)
    except (AttributeError, JsException):  # Over plain HTTP there is no clipboard object.
        return bool(js.document.execCommand("copy"))
    return True


def can_share() -> bool:
    return hasattr(js.navigator, "share")


async def share(url: str) -> None:
    with suppress(JsException):  # The player closed the share sheet.
        await js.navigator.share(url=url)


def save_file(name: str, *parts: object) -> None:
    """Each part is text, or a Blob."""
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(to_js(parts), type="application/octet-stream"))
    link.download = name
    link.click()
    js.setTimeout(js.URL.revokeObjectURL, BLOB_LIFE_MS, link.href)
