"""Changes the settings, and keeps their controls in step. A control's name, or else its id, is that of its setting."""

from typing import Any

from js import document

from game.ui.shell.settings import LOOKS, Settings
from web.shell.dom import listen
from web.shell.table import Table

CONTROLS = ":is(#settings, #level, #more-screen) :is(input, select)"


class Preferences:
    def __init__(self, table: Table) -> None:
        self._table = table
        listen(document, "change", lambda event: self._choose(event.target))

    def change(self, **changes: Any) -> None:
        self._table.matches.change(**changes)
        self.show()

    def show(self) -> None:
        settings = self._table.matches.settings._asdict()
        for control in document.querySelectorAll(CONTROLS):
            if (value := settings.get(_setting_of(control))) is None:
                continue
            if control.type in ("checkbox", "radio"):
                control.checked = value if control.type == "checkbox" else control.value == value
            else:
                control.value = value
        _wear(self._table.matches.settings)
        self._table.refresh()

    def _choose(self, control: Any) -> None:
        if control.matches(CONTROLS) and (name := _setting_of(control)) in Settings._fields:
            self.change(**{name: control.checked if control.type == "checkbox" else control.value})


def _wear(settings: Settings) -> None:
    """The style sheets do the rest. The loader has already done the same for the saved settings."""
    for look in LOOKS:
        document.documentElement.setAttribute(f"data-{look}", getattr(settings, look))
    for meta, theme in zip(document.querySelectorAll("[name=theme-color]"), ("light", "dark"), strict=True):
        meta.media = {"system": f"(prefers-color-scheme: {theme})", theme: "all"}.get(settings.theme, "not all")


def _setting_of(control: Any) -> str:
    return str(control.name or control.id.replace("-", "_"))
