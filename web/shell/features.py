"""Loads a feature when it is first wanted. A feature is a package under web/, with its own *.html and *.css."""

import asyncio
import importlib
from collections.abc import Callable, Coroutine
from types import ModuleType
from typing import Any

from pyscript import document

from game.i18n import _
from web.boot.download import download
from web.boot.release import URLS, add_later_code

_loads: dict[str, "asyncio.Task[None]"] = {}


class LoadError(Exception):
    """The feature could not be fetched. The message is for the player, and asking again tries again."""


async def load(name: str) -> ModuleType:
    """Puts the feature's styles and markup in the page, once, and returns its `main`."""
    try:
        await asyncio.gather(fetch_all_code(), _once(name, lambda: _add_to_page(name)))
    except ConnectionError as error:
        raise LoadError(_("This part of the game could not be loaded. Check the connection and try again.")) from error
    return importlib.import_module(f"web.{name}.main")


async def fetch_all_code() -> None:
    """Makes every module importable, where at first only those of the first screen are."""
    await _once("code", add_later_code)


async def _once(key: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    earlier = _loads.get(key)
    if earlier is None or (earlier.done() and earlier.exception()):
        _loads[key] = asyncio.create_task(work())
    await asyncio.shield(_loads[key])


async def _add_to_page(name: str) -> None:
    markup_url = URLS.get(f"{name}.{document.documentElement.lang}.html")
    markup = await download(markup_url) if markup_url else b""
    if styles_url := URLS.get(f"{name}.css"):
        await _add_styles(styles_url)
    document.getElementById("places").insertAdjacentHTML("beforeend", markup.decode())


async def _add_styles(url: str) -> None:
    settled: asyncio.Future[str] = asyncio.Future()
    link = document.createElement("link")
    link.rel, link.href = "stylesheet", url
    link.onload = link.onerror = lambda event: settled.set_result(event.type)
    document.head.append(link)
    if await settled == "error":
        link.remove()
        raise ConnectionError(url)
