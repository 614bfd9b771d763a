"""Changes the settings, and keeps their controls in step."""

from collections.abc import Mapping
from typing import Any

from web.shell.dom import element, listen, value_property
from web.shell.hooks import Hooks
from web.shell.table import Table


class Preferences:
    def __init__(self, table: Table, hooks: Hooks) -> None:
        self._table, self._hooks = table, hooks

    def change(self, **changes: Any) -> None:
        self._table.matches.change(**changes)
        self.show()

    def show(self) -> None:
        for hook in self._hooks.settings_changed:
            hook()
        self._table.refresh()

    def bind(self, fields: Mapping[str, str]) -> None:
        """Keeps each control, named by its id, and its field of the settings the same."""

        def show() -> None:
            for name, field in fields.items():
                setattr(element(name), value_property(element(name)), getattr(self._table.matches.settings, field))

        def choose(event: Any) -> None:
            self.change(**{fields[event.target.id]: getattr(event.target, value_property(event.target))})

        for name in fields:
            listen(element(name), "change", choose)
        self._hooks.settings_changed.append(show)
        show()
