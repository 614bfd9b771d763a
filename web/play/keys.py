"""The game's keys, wherever the focus is."""

from typing import Any

from js import document

from game.ui.session.keys import Focus, action_for
from game.ui.session.session import Session
from web.shell.app import App
from web.shell.dom import element, listen

TEXT_BOXES = "textarea, input:not([type=checkbox], [type=radio], [type=button]), [contenteditable]"
CONTROLS = "button, input, select, summary, a[href]"


class Keys:
    def __init__(self, app: App) -> None:
        self._app = app
        self._pointed = False  # The focus was last moved by a click, not by Tab.
        self._taken: str | None = None
        listen(document, "pointerdown", lambda _event: setattr(self, "_pointed", True))
        listen(document, "keydown", self._press)
        listen(document, "keyup", self._release)

    def _press(self, event: Any) -> None:
        key = getattr(event, "key", None) or ""  # A browser's autofill sends key events with no key.
        if key == "Tab":
            self._pointed = False
        if not (key and self._app.screens.is_at_table) or event.ctrlKey or event.metaKey or event.altKey:
            return
        focus = self._focus(event.target)
        action = action_for(key, event.code, focus, self._app.session.phase if self._app.session else "")
        if action or (event.repeat and key == "Enter" and focus != "typing"):
            event.preventDefault()
            self._taken = key
        if not action or event.repeat:
            return
        if action == "deselect":
            self._app.table.act(Session.deselect)
            element("look-away").click()
            element("warning").click()
        elif action == "swap-dice":
            self._app.table.act(Session.swap_dice)
        elif action == "enter-die":
            self._app.table.act(lambda session: session.enter(int(key)))
        elif element(action).getClientRects().length:
            element(action).click()

    def _release(self, event: Any) -> None:
        """Firefox presses a focused button when Space comes up, whatever became of its going down."""
        if self._taken and self._taken == getattr(event, "key", None):
            event.preventDefault()
            self._taken = None

    def _focus(self, target: Any) -> Focus:
        if target.matches(TEXT_BOXES) or document.querySelector("dialog:modal"):
            return "typing"
        was_clicked = self._pointed and not target.closest("#result")  # The page itself puts the focus there.
        return "tabbed" if target.matches(CONTROLS) and not was_clicked else "free"
