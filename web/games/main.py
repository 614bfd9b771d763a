"""The sheet of variants and options."""

from typing import Any

from game.rules import VARIANTS
from game.rules.terms import OPTIONS
from game.ui.chooser import is_open, with_option, with_variant
from web.shell.app import App
from web.shell.dom import element, listen, on_click


def install(app: App) -> None:
    listen(element("chooser"), "change", lambda event: _choose(app, event.target))
    on_click("play-chosen", lambda: _play(app))
    app.hooks.settings_changed.append(lambda: _show_choices(app))
    _show_choices(app)


def _choose(app: App, control: Any) -> None:
    terms = app.settings.terms
    if control.name == "variant":
        app.change_settings(terms=with_variant(terms, VARIANTS[control.value]))
    else:
        app.change_settings(terms=with_option(terms, control.name, control.checked))


def _show_choices(app: App) -> None:
    terms, sheet = app.settings.terms, element("chooser")
    sheet.querySelector(f'[value="{terms.variant.id}"]').checked = True
    for option in OPTIONS:
        switch = sheet.querySelector(f'[name="{option}"]')
        switch.checked, switch.disabled = getattr(terms, option), not is_open(terms, option)
    element("no-cube-note").hidden = terms.cube == terms.has_cube


async def _play(app: App) -> None:
    element("chooser").close()
    await app.play_computer()
