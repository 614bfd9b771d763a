"""Questions that wait for an answer."""

import asyncio
from collections.abc import Awaitable
from typing import Any, Generic, NamedTuple, TypeVar

from game.i18n import _
from game.ui.shell.markup import joined, tag
from web.shell.dom import element, fill, listen, write

T = TypeVar("T")


class Choice(NamedTuple):
    label: str
    style: str = ""  # "primary" or "danger".


class Modal(Generic[T]):
    """A dialog that stays up until it is answered. To close it is to answer None."""

    def __init__(self, name: str) -> None:
        self._dialog = element(name)
        self._answer: asyncio.Future[T | None] | None = None
        # The event comes late, and does not count if the dialog has been opened again by then.
        listen(self._dialog, "close", lambda _event: None if self._dialog.open else self.answer(None))

    def ask(self) -> Awaitable[T | None]:
        self.answer(None)
        self._answer = asyncio.Future[T | None]()
        self._dialog.showModal()
        return self._answer

    def answer(self, answer: T | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)
            self._dialog.close()


def _choose(event: Any) -> None:
    # The second click of a double click was aimed at whatever opened the dialog.
    if event.target.tagName == "BUTTON" and (event.detail < 2 or not event.target.value):
        _question.answer(int(event.target.value) if event.target.value else None)


_question = Modal[int]("confirm")
listen(element("confirm-buttons"), "click", _choose)


async def ask(title: str, text: str, *choices: Choice) -> int | None:
    """The index of the choice, or None for Cancel. Cancel has the focus, so that a stray Enter chooses nothing."""
    write("confirm-title", title)
    write("confirm-text", text)
    buttons = [tag(f"button.{style}", label, value=index) for index, (label, style) in enumerate(choices)]
    fill("confirm-buttons", joined([tag("button", _("Cancel")), *buttons]))
    return await _question.ask()


async def confirm(title: str, text: str, yes: str, style: str = "primary") -> bool:
    return await ask(title, text, Choice(yes, style)) == 0
