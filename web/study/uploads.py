"""Files that the player picks or drops, and names for those that they save."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from game.formats.errors import FormatError
from game.formats.files import LARGEST_FILE
from game.i18n import _
from web.shell.dom import element, listen, on_click


def on_file(button_id: str, picker_id: str, handler: Callable[[Any], object]) -> None:
    """The button opens a hidden file picker, and `handler` is given the file."""
    picker = element(picker_id)

    def chosen(_event: Any) -> object:
        files = list(picker.files)
        picker.value = ""  # So that choosing the same file again is a change.
        return handler(files[0]) if files else None

    on_click(button_id, picker.click)
    listen(picker, "change", chosen)


async def read_file(file: Any) -> bytes:
    """Raises FormatError. A file that is too large is refused unread."""
    if file.size > LARGEST_FILE:
        raise FormatError(_("a file may have at most {most} MB").format(most=LARGEST_FILE // 1_000_000))
    try:
        content: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise FormatError(_("the browser cannot open it")) from None
    return content


def unreadable(file: Any, error: Exception) -> str:
    return _("{file} could not be read: {cause}.").format(file=file.name, cause=error)


def file_name(stem: str, suffix: str) -> str:
    now = js.Date.new()
    return f"{stem}-{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}{suffix}"
