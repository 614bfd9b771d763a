"""More: the other games, the pace of play, the language, and whatever other features add."""

from typing import Any

from pyodide.ffi import create_proxy

from game.ui.names import special_rules, variant_name
from web.settings import language
from web.shell.app import App
from web.shell.dom import element, on_click

SETTINGS = {
    "by-hand": "by_hand",
    "speed": "speed",
    "one-tap": "one_tap",
    "forced-moves": "forced_moves",
    "auto-bear-off": "auto_bear_off",
}


def install(app: App) -> None:
    app.bind_settings(SETTINGS)
    language.bind(element("language"))
    on_click("choose-game", lambda: element("chooser").showModal())
    on_click("two-players", app.play_on_one_device)
    # Every button here leads somewhere else. The sheet closes first, so that what opens next lies over the game.
    element("more-sheet").addEventListener("click", create_proxy(_close_for_button), True)


def show(app: App) -> None:
    terms = app.settings.terms
    element("chosen-game").textContent = " · ".join(special_rules(terms)) or variant_name(terms.variant)
    element("more-features").replaceChildren(*(section() for section in app.hooks.more))
    element("more-sheet").showModal()


def _close_for_button(event: Any) -> None:
    if event.target.closest(".content button"):
        element("more-sheet").close()
