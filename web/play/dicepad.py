"""Six faces to tap, for a match played with real dice."""

from typing import Any

from game.ui.session.words import Words
from web.shell.app import App
from web.shell.dom import element, listen


def install(app: App) -> None:
    def enter(event: Any) -> None:
        if face := event.target.closest("button"):
            app.table.act(lambda session: session.enter(int(face.value)))

    listen(element("dicepad"), "click", enter)
    app.hooks.changed.append(lambda: _show(app))


def _show(app: App) -> None:
    session = app.session
    is_wanted = bool(session and session.driver.by_hand and session.phase == "roll")
    element("dicepad").hidden = not is_wanted
    if session and is_wanted:
        element("dicepad-title").textContent = Words(session.driver).dice_wanted(session.frame.state, session.entered)
        for index in range(2):
            die, entered = element(f"entered-{index}"), session.entered[index : index + 1]
            die.setAttribute("href", f"#face-{entered[0]}") if entered else die.removeAttribute("href")
