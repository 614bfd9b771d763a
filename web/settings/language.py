"""The language switch. The loader reads the choice, since the page is translated before Python runs."""

from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from game.i18n import LANGUAGES, _

KEY = "sheshbesh.language"


def bind(select: Any) -> None:
    """Fills a <select> with the languages, and reloads the page in the one that is picked."""
    for code, name in LANGUAGES.items():
        option = window.Option.new(name, code)
        option.lang = code
        select.add(option)
    select.value = document.documentElement.lang
    select.onchange = lambda _event: _switch(select)


def _switch(select: Any) -> None:
    try:
        window.localStorage.setItem(KEY, select.value)
    except JsException:
        select.value = document.documentElement.lang
        select.setCustomValidity(_("The language cannot be changed while this browser's storage is blocked or full."))
        select.reportValidity()
        return
    window.location.reload()
