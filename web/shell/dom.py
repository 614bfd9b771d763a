"""The few things that every part of the page does with the DOM."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from js import document
from pyodide.ffi import create_proxy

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


def listen(target: Any, kind: str, handler: Callable[[Any], object]) -> None:
    """For as long as the page lives. An async handler begins within its event, or the next tap could overtake it."""
    target.addEventListener(kind, create_proxy(lambda event: start(handler(event), at_once=True)))


def on_click(name: str, handler: Callable[[], object]) -> None:
    listen(element(name), "click", lambda _event: handler())


def button(label: str, value: object, style: str = "") -> Any:
    """A button with no listener of its own, which would outlive it: its container reads `value`."""
    made = document.createElement("button")
    made.textContent, made.value, made.className = label, str(value), style
    return made
