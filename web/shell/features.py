"""Loads a feature when it is first wanted. A feature is a package under web/, with its own *.html and *.css.

Its `main.py` is run at once, to plug into the page. Each module beside it is run when something in it is first used,
so `main.py` says `from web.club import screen`, and leaves `screen.ClubScreen` alone until the player needs it.
"""

import asyncio
import importlib.util
import os
import sys
from collections.abc import Callable, Coroutine
from types import ModuleType
from typing import Any

from pyscript import document

from game.i18n import _
from web.boot.download import download
from web.boot.release import URLS, add_later_code
from web.shell.dom import start
from web.shell.notices import say

UNASKED = ("settings", "friend", "study", "learn", "games", "club")  # These add to the table.
RETRY_SECONDS = 5
_loads: dict[str, "asyncio.Task[None]"] = {}


class Features:
    def __init__(self, install: Callable[[ModuleType], None]) -> None:
        self._install = install

    async def require(self, name: str) -> ModuleType | None:
        """The feature's `main`, installed. If it cannot be loaded, the player is told, and asking again tries again."""
        try:
            return await self._load(name)
        except ConnectionError:
            say(_("This part of the game could not be loaded. Check the connection and try again."))
            return None

    async def install_unasked(self, then: Callable[[], None]) -> None:
        """In the background, so a failure is not told. It is tried again until all have come."""
        try:
            for name in UNASKED:
                await self._load(name)
        except ConnectionError:
            asyncio.get_event_loop().call_later(RETRY_SECONDS, lambda: start(self.install_unasked(then)))
        then()

    async def _load(self, name: str) -> ModuleType:
        await asyncio.gather(fetch_all_code(), _once(name, lambda: _add_to_page(name)))
        if (main := f"web.{name}.main") not in sys.modules:
            _import_lazily(importlib.import_module(f"web.{name}"))
            self._install(importlib.import_module(main))
        return sys.modules[main]


def _import_lazily(package: ModuleType) -> None:
    for stem in {file.removesuffix(".pyc") for file in os.listdir(package.__path__[0])} - {"__init__", "main"}:
        name = f"{package.__name__}.{stem}"
        if name not in sys.modules and (spec := importlib.util.find_spec(name)) and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            sys.modules[name] = module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(package, stem, module)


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
