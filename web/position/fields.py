"""The form for all of a position but its checkers."""

from typing import Any

from game.ui.position import fields
from game.ui.position.editor import Setup
from game.ui.shell.markup import joined, tag
from web.shell.dom import element, fill, is_news, update


def changed(setup: Setup, control: Any) -> Setup:
    if control.type == "checkbox":
        return setup.changed(**{control.name: control.checked})
    return fields.with_field(setup, control.name, control.value)


def show(setup: Setup) -> None:
    for name, options in fields.options(setup).items():
        if is_news(f"position-{name}", "options", options):
            fill(f"position-{name}", joined(tag("option", text, value=value) for value, text in options.items()))
    for name, value in fields.values(setup).items():
        control = element("position-fields").elements.namedItem(name)
        if isinstance(value, bool):
            control.checked = value
        else:
            control.value = str(value)
    for name, is_offered in fields.offered(setup).items():
        update(f"position-{name}-field", hidden=not is_offered)
