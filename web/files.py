"""Hands text to the player: as a file, or on the clipboard."""

import asyncio

import js
from js import document
from pyodide.ffi import JsException

from web.dom import element

SAVING_SECONDS = 60


def save_file(name: str, text: str, media_type: str) -> None:
    options, link = js.Object.new(), document.createElement("a")
    options.type = media_type
    link.download, link.href = name, js.URL.createObjectURL(js.Blob.new(js.Array.of(text), options))
    link.click()
    asyncio.get_event_loop().call_later(SAVING_SECONDS, js.URL.revokeObjectURL, link.href)


async def copy_field(name: str) -> bool:
    """Copies what a text box holds. If the browser will not, the text is left selected."""
    field = element(name)
    try:
        await js.navigator.clipboard.writeText(field.value)
    except (AttributeError, JsException):  # Over plain HTTP there is no clipboard.
        field.select()
        return bool(document.execCommand("copy"))
    return True
