"""Connects the first screen's buttons and switches."""

from collections.abc import Awaitable, Callable
from typing import Any

from js import document, window

from game.i18n import _
from game.rules import Terms
from game.ui.games.chooser import with_length
from game.ui.session.session import Session
from game.ui.session.view import choices_line, next_terms
from game.ui.shell.names import game_name
from web.play import actions
from web.play.keys import Keys
from web.play.presenter import Presenter
from web.play.screen import focus_board
from web.shell.app import App
from web.shell.dom import element, listen, on_button, on_click, update


def install(app: App) -> None:
    def set_length(event: Any) -> None:
        _set_terms(app, with_length(next_terms(app.session, app.settings), int(event.target.value)))

    def dismiss_warning() -> None:
        app.storage.dismiss()
        app.refresh()

    app.hooks.draw = Presenter(app).show
    Keys(app)
    buttons = {
        "vs-computer": lambda: _start(app.new_match.against_computer),
        "two-players": lambda: _start(app.new_match.on_one_device),
        "take-back": lambda: actions.take_back(app),
        "end-session": lambda: actions.resign(app, ends_session=True),
        "result-close": lambda: app.table.act(lambda _session: app.matches.put_away()),
        "brand": lambda: element("result-close").click(),
        "new-match": lambda: actions.play_again(app),
        "next-game": lambda: app.table.act(Session.next_game),
        "roll": lambda: actions.roll(app),
        "hint": lambda: actions.hint(app),
        "to-rest": lambda: element("rest").scrollIntoView(behavior="smooth", block="start"),
        "choose-terms": lambda: _choose_terms(app),
        "undo": lambda: app.table.act(Session.undo),
        "done": lambda: actions.done(app),
        "double": lambda: actions.double(app),
        "take": lambda: actions.answer(app, take=True),
        "pass": lambda: actions.answer(app, take=False),
        "pause": lambda: actions.pause_or_resume(app),
        "paused": lambda: actions.pause_or_resume(app),
        "resign": lambda: actions.resign(app),
        "with-friend": lambda: app.go("friends/new"),
        "find-opponent": lambda: app.go("lounge/find"),
        "how-to-play": lambda: app.go("learn/rules"),
        "warning": dismiss_warning,
    }
    for name, handler in buttons.items():
        on_click(name, handler)
    on_button("dicepad", lambda face: app.table.act(lambda session: session.enter(int(face))))
    listen(element("match-to"), "change", set_length)
    app.hooks.changed.append(lambda: _name_terms(app))


def _set_terms(app: App, terms: Terms) -> None:
    if app.session:
        app.session.driver.propose(terms)
    app.preferences.change(terms=terms)


def _name_terms(app: App) -> None:
    terms = next_terms(app.session, app.settings)
    aim = _("Race your checkers home and bear them off first.")
    update("chosen-terms", textContent=choices_line(app.session, app.settings))
    update("game-name", textContent=game_name(terms))
    update("aim", textContent=_("The first to bear off every checker loses.") if terms.giveaway else aim)


async def _choose_terms(app: App) -> None:
    if terms := await app.choose_terms(next_terms(app.session, app.settings)):
        _set_terms(app, terms)


async def _start(new_match: Callable[[], Awaitable[bool]]) -> None:
    """The button may lie below the fold, and with the focus left on it, Space would offer to discard the match."""
    button = document.activeElement
    by_keyboard = button.matches(":focus-visible")
    if await new_match():
        focus_board() if by_keyboard else button.blur()
        window.scrollTo(0, 0)
        element("rest").scrollTop = 0
