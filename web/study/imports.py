"""Files that the player picks or drops, with the report on them, and links that carry a match."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pyodide.ffi import JsException

from game.ai.jobs import Unavailable
from game.formats.errors import FormatError
from game.history.importing import read_link
from game.i18n import _
from game.rules import GameError
from game.ui.shell.markup import joined
from game.ui.study.importer import Importer, PickedFile
from game.ui.study.match_list import review_address
from game.ui.study.review_queue import ReviewQueue
from web.shell import places
from web.shell.app import App
from web.shell.dom import on_click, update

PAGE = 100  # Notes listed at a time. Thousands would slow every frame.


class Imports:
    def __init__(self, app: App, queue: ReviewQueue) -> None:
        self._app, self._queue, self._importer = app, queue, Importer(queue, self._draw)
        self._listed = PAGE
        on_click("import-stop", self._importer.stop)
        on_click("import-more", self._list_more)

    async def take_in_picked(self, picker: Any) -> None:
        files, picker.value = list(picker.files), ""  # So that choosing the same file again is a change.
        if files:
            await self.take_in(files)

    async def take_in(self, files: list[Any]) -> None:
        self._app.go("study/matches")
        goal = await self._importer.take_in([PickedFile(file.name, file.size, partial(_read, file)) for file in files])
        self._queue.wake()
        has_question = self._queue.library.must_ask_names
        if goal and places.current() == "study/matches" and not (has_question and goal.startswith("study")):
            self._app.go(goal)

    async def open_link(self, address: str, go: Callable[[str], Awaitable[None]]) -> None:
        self._app.say(_("Opening the match…"))
        try:
            kept = await self._queue.call(read_link, address, time.time())
            entry_id, is_new = await self._queue.library.add(kept)
            is_added = is_new and self._queue.library.held.storage.is_saved
            goal, news = review_address(entry_id), _("This match has been added to your matches.") if is_added else ""
        except (GameError, Unavailable) as error:
            goal, news = "study/matches", _("This match cannot be opened: {cause}.").format(cause=error)
        if places.current() == address:
            places.write_address(goal, replace=True)
            await go(goal)
            if news and places.current().startswith(goal):  # Or the review has had something else to say.
                self._app.say(news)

    def _draw(self) -> None:
        importer, is_busy = self._importer, self._queue.is_importing
        done, count = importer.counts["done"], importer.counts["files"]
        update("import-report", hidden=False)
        update("import-work", hidden=not is_busy)
        update("import-progress", max=max(1, count), value=done)
        update("import-state", textContent=_("Reading files: {done} of {count}").format(done=done, count=count))
        update("import-outcome", textContent="" if is_busy else importer.outcome)
        self._listed = self._listed if importer.lines else PAGE
        update("import-lines", innerHTML=joined(importer.lines[: self._listed]))
        update("import-more", hidden=len(importer.lines) <= self._listed)

    def _list_more(self) -> None:
        self._listed += PAGE
        self._draw()


async def _read(file: Any, start: int, end: int) -> bytes:
    try:
        content: bytes = (await file.slice(start, end).arrayBuffer()).to_bytes()
    except JsException:
        raise FormatError(_("the browser cannot open it")) from None
    return content
