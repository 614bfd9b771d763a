"""Questions that wait for an answer."""

import asyncio
from typing import Any, NamedTuple

from game.i18n import _
from game.ui.shell.markup import joined, tag
from web.shell.dom import element, fill, listen


class Choice(NamedTuple):
    label: str
    style: str = ""  # "primary" or "danger".


class _Dialog:
    def __init__(self) -> None:
        self._dialog = element("confirm")
        self._answer: asyncio.Future[int | None] | None = None
        listen(self._dialog, "click", self._click)
        listen(self._dialog, "close", self._closed)

    async def ask(self, title: str, text: str, *choices: Choice) -> int | None:
        """The index of the choice, or None for Cancel. Cancel has the focus, so that a stray Enter chooses nothing."""
        self._settle(None)
        self._answer = asyncio.Future[int | None]()
        element("confirm-title").textContent = title
        element("confirm-text").textContent = text
        buttons = [tag(f"button.{style}", label, value=index) for index, (label, style) in enumerate(choices)]
        fill("confirm-buttons", joined([tag("button", _("Cancel")), *buttons]))
        self._dialog.showModal()
        return await self._answer

    def _settle(self, choice: int | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(choice)
            self._dialog.close()

    def _closed(self, _event: Any) -> None:
        if not self._dialog.open:  # The event comes late, and the next question may be up already.
            self._settle(None)

    def _click(self, event: Any) -> None:
        # The second click of a double click was aimed at whatever opened the dialog.
        if event.target.tagName == "BUTTON" and (event.detail < 2 or not event.target.value):
            self._settle(int(event.target.value) if event.target.value else None)


ask = _Dialog().ask


async def confirm(title: str, text: str, yes: str, style: str = "primary") -> bool:
    return await ask(title, text, Choice(yes, style)) == 0
