"""The few things that every part of the page does with the DOM."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from js import document
from markupsafe import Markup
from pyodide.ffi import create_proxy

_written: dict[tuple[str, str], object] = {}
_tasks: set["asyncio.Future[Any]"] = set()
_create_task: Any = asyncio.get_event_loop().create_task  # The page's Python is newer than the one that mypy checks.


def element(name: str) -> Any:
    return document.getElementById(name)


def start(work: Awaitable[object] | object, *, at_once: bool = False) -> None:
    """Lets what a handler returned run on, if it was a coroutine: soon, or `at_once` as far as its first wait."""
    if asyncio.iscoroutine(work):
        task = _create_task(work, eager_start=at_once)
        _tasks.add(task)
        task.add_done_callback(_tasks.discard)


def listen(target: Any, kind: str, handler: Callable[[Any], object], *, capture: bool = False) -> None:
    """For as long as the page lives. An async handler begins within its event, or the next tap could overtake it."""
    target.addEventListener(kind, create_proxy(lambda event: start(handler(event), at_once=True)), capture)


def on_click(name: str, handler: Callable[[], object]) -> None:
    listen(element(name), "click", lambda _event: handler())


def on_button(name: str, handler: Callable[[str], object]) -> None:
    """For any button in this element, however often it is drawn again. The handler is given the button's value."""
    listen(element(name), "click", lambda event: (button := event.target.closest("button")) and handler(button.value))


def update(name: str, **properties: object) -> None:
    """Sets properties of the element with this id, if they differ from last time: each call into the DOM costs."""
    for key, value in properties.items():
        if is_news(name, key, value):
            setattr(element(name), key, value)


def set_attribute(target: Any, attribute: str, value: str | None) -> None:
    target.removeAttribute(attribute) if value is None else target.setAttribute(attribute, value)


def is_news(name: str, key: str, value: object) -> bool:
    differs = _written.get((name, key), _written) != value
    _written[name, key] = value
    return differs


def fill(name: str, markup: Markup) -> None:
    element(name).innerHTML = markup


def write(name: str, text: str) -> None:
    element(name).textContent = text


def enable(name: str, enabled: bool) -> None:
    """For a button that may have the focus, which `disabled` would throw away."""
    element(name).setAttribute("aria-disabled", "false" if enabled else "true")


def close_all() -> None:
    for dialog in document.querySelectorAll("dialog[open]"):
        dialog.close()
