"""Six faces to tap, for a match played with real dice."""

from typing import Any

from web.shell.app import App
from web.shell.dom import element, listen, update


def install(app: App) -> None:
    def enter(event: Any) -> None:
        if face := event.target.closest("button"):
            app.table.act(lambda session: session.enter(int(face.value)))

    def show() -> None:
        """It keeps its row for the whole match, so that the board never moves."""
        session = app.session
        is_by_hand = bool(session and session.driver.by_hand)
        update("dicepad", hidden=not is_by_hand, disabled=not (session and session.phase == "roll"))

    listen(element("dicepad"), "click", enter)
    app.hooks.changed.append(show)
