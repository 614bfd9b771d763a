"""The report on the files that the player picks or drops."""

from functools import partial
from typing import Any

from pyodide.ffi import JsException

from game.formats.errors import FormatError
from game.i18n import _
from game.ui.shell.markup import joined
from game.ui.study.importer import Importer, PickedFile
from game.ui.study.review_queue import ReviewQueue
from web.shell.dom import element, on_click, update


class ImportReport:
    def __init__(self, queue: ReviewQueue) -> None:
        self._queue, self._importer = queue, Importer(queue, self._draw)
        self._listed = 0
        on_click("import-stop", self._importer.stop)

    async def take_in(self, files: list[Any]) -> str | None:
        return await self._importer.take_in([PickedFile(file.name, file.size, partial(_read, file)) for file in files])

    def _draw(self) -> None:
        importer, is_busy = self._importer, self._queue.is_importing
        done, count = importer.counts["done"], importer.counts["files"]
        update("import-report", hidden=False)
        update("import-work", hidden=not is_busy)
        update("import-progress", max=max(1, count), value=done)
        update("import-state", textContent=_("Reading files: {done} of {count}").format(done=done, count=count))
        update("import-outcome", textContent="" if is_busy else importer.outcome)
        if not done and not importer.lines:
            element("import-lines").replaceChildren()
            self._listed = 0
        if new := importer.lines[self._listed :]:
            element("import-lines").insertAdjacentHTML("beforeend", joined(new))
            self._listed += len(new)


async def _read(file: Any, start: int, end: int) -> bytes:
    try:
        content: bytes = (await file.slice(start, end).arrayBuffer()).to_bytes()
    except JsException:
        raise FormatError(_("the browser cannot open it")) from None
    return content
