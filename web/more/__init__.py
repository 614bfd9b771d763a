"""More: the other games, the pace of play, the language, and whatever other features add."""

from collections.abc import Callable
from typing import Any

from game.ui.names import special_rules, variant_name
from web import actions, language
from web.app import App
from web.controls import bind_settings
from web.dom import button, element, listen, on_click
from web.more import chooser

SETTINGS = {
    "by-hand": "by_hand",
    "speed": "speed",
    "one-tap": "one_tap",
    "forced-moves": "forced_moves",
    "auto-bear-off": "auto_bear_off",
}


def install(app: App) -> None:
    bind_settings(app, SETTINGS)
    language.bind(element("language"))
    chooser.install(app)
    on_click("choose-game", lambda: _leave_for(chooser.show))
    on_click("two-players", lambda: _leave_for(lambda: actions.play_on_one_device(app)))
    listen(element("more-entries"), "click", lambda event: _run_entry(app, event.target))


def show(app: App) -> None:
    terms = app.settings.terms
    element("chosen-game").textContent = " · ".join(special_rules(terms)) or variant_name(terms.variant)
    offered = [button(entry.label, index) for index, entry in enumerate(app.hooks.more) if entry.offered()]
    element("more-entries").replaceChildren(*offered)
    element("more-study").hidden = not offered
    element("more-sheet").showModal()


def _run_entry(app: App, target: Any) -> object:
    return _leave_for(app.hooks.more[int(target.value)].run) if target.tagName == "BUTTON" else None


def _leave_for(action: Callable[[], object]) -> object:
    element("more-sheet").close()
    return action()
