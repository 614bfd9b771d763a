"""Connects the first screen's buttons and switches."""

from typing import Any

from game.ui.session.session import Session
from web.play import actions, dicepad
from web.play.keys import Keys
from web.play.presenter import Presenter
from web.shell.app import App
from web.shell.dom import element, listen, on_click, value_property

SETTINGS = {"auto-roll": "auto_roll", "sound": "sound", "hints": "hints", "numbers": "numbers", "level": "level"}


def install(app: App) -> None:
    presenter = Presenter(app)
    app.hooks.draw = presenter.show
    Keys(app)
    dicepad.install(app)
    buttons = {
        "vs-computer": app.play_computer,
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
    listen(element("result-actions"), "click", lambda event: presenter.screen.run_ending(event.target))
    listen(element("match-to"), "change", lambda event: _set_length(app, event.target))
    _adopt_early_choices(app)
    app.bind_settings(SETTINGS)


def _adopt_early_choices(app: App) -> None:
    """Whatever the player changed while Python was loading stands."""
    for control in map(element, SETTINGS):
        if control.type == "checkbox":
            is_changed = control.checked != control.defaultChecked
        else:
            is_changed = not control.selectedOptions.item(0).defaultSelected
        if is_changed:
            app.matches.change(**{SETTINGS[control.id]: getattr(control, value_property(control))})
    if not (radio := element("match-to").querySelector(":checked")).defaultChecked:
        _set_length(app, radio)


def _set_length(app: App, radio: Any) -> None:
    app.change_settings(terms=app.settings.terms._replace(length=int(radio.value)))


def _dismiss_warning(app: App) -> None:
    app.storage.dismiss()
    app.refresh()


async def _with_friend(app: App) -> None:
    if friend := await app.feature("friend"):
        friend.invite(app)


async def _how_to_play(app: App) -> None:
    if guide := await app.feature("learn"):
        guide.show()


async def _more(app: App) -> None:
    await app.install_features()  # Each may have entries to add.
    if more := await app.feature("settings"):
        more.show(app)
