"""Connects the first screen's buttons and switches."""

from collections.abc import Mapping
from typing import Any

from game.ui.session.session import Session
from web.play import actions
from web.shell.app import App
from web.shell.dom import element, listen, on_click

SETTINGS = {"auto-roll": "auto_roll", "sound": "sound", "hints": "hints", "numbers": "numbers", "level": "level"}


def connect(app: App) -> None:
    buttons = {
        "vs-computer": lambda: actions.play_computer(app),
        "new-match": lambda: actions.play_again(app),
        "next-game": lambda: app.act(Session.next_game),
        "roll": lambda: app.act(Session.roll),
        "undo": lambda: app.act(Session.undo),
        "done": lambda: actions.done(app),
        "double": lambda: actions.double(app),
        "take": lambda: actions.answer(app, take=True),
        "pass": lambda: actions.answer(app, take=False),
        "pause": lambda: actions.pause_or_resume(app),
        "paused": lambda: actions.pause_or_resume(app),
        "resign": lambda: actions.resign(app),
        "with-friend": lambda: _with_friend(app),
        "how-to-play": lambda: _how_to_play(app),
        "more": lambda: _more(app),
        "warning": lambda: _dismiss_warning(app),
    }
    for name, handler in buttons.items():
        on_click(name, handler)
    listen(element("result-actions"), "click", lambda event: _run_ending(app, event.target))
    listen(element("match-to"), "change", lambda event: _set_length(app, event.target))
    _adopt_early_choices(app)
    bind_settings(app, SETTINGS)


def bind_settings(app: App, fields: Mapping[str, str]) -> None:
    """Keeps each control, named by its id, and its field of the settings the same."""

    def show() -> None:
        for name, field in fields.items():
            control = element(name)
            setattr(control, _value_property(control), getattr(app.settings, field))

    for name in fields:
        listen(element(name), "change", lambda event: app.change_settings(**_choice(event.target, fields)))
    app.hooks.settings_changed.append(show)
    show()


def _value_property(control: Any) -> str:
    return "checked" if control.type == "checkbox" else "value"


def _choice(control: Any, fields: Mapping[str, str]) -> dict[str, Any]:
    return {fields[control.id]: getattr(control, _value_property(control))}


def _adopt_early_choices(app: App) -> None:
    """Whatever the player changed while Python was loading stands."""
    for control in map(element, SETTINGS):
        if control.type == "checkbox":
            is_changed = control.checked != control.defaultChecked
        else:
            is_changed = not control.selectedOptions.item(0).defaultSelected
        if is_changed:
            app.matches.change(**_choice(control, SETTINGS))
    if not (radio := element("match-to").querySelector(":checked")).defaultChecked:
        _set_length(app, radio)


def _set_length(app: App, radio: Any) -> None:
    app.change_settings(terms=app.settings.terms._replace(length=int(radio.value)))


def _run_ending(app: App, target: Any) -> object:
    return app.screen.endings[int(target.value)].run() if target.tagName == "BUTTON" else None


def _dismiss_warning(app: App) -> None:
    app.storage.dismiss()
    app.refresh()


async def _with_friend(app: App) -> None:
    if friend := await app.feature("friend"):
        friend.invite(app)


async def _how_to_play(app: App) -> None:
    if guide := await app.feature("help"):
        guide.show()


async def _more(app: App) -> None:
    await app.install_features()  # Each may have entries to add.
    if more := await app.feature("more"):
        more.show(app)
