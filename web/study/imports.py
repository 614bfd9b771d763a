"""Takes in the files that the player picks or drops, and says what became of each."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

import js
from markupsafe import Markup
from pyodide.ffi import JsException

from game.formats.errors import FormatError
from game.formats.match_files.archive import LARGEST_ZIP, ZippedFile, files_in
from game.history.importing import ReadFile
from game.i18n import _
from game.rules import GameError
from game.ui.shell.markup import tag
from game.ui.study.match_list import review_address
from web.shell.dom import element, on_click, write
from web.study.open_library import OpenLibrary
from web.study.reviewer import Reviewer
from web.worker import client as worker


class Importer:
    def __init__(self, library: OpenLibrary, reviewer: Reviewer) -> None:
        self.is_busy = False
        self._is_playing = reviewer.is_playing
        reviewer.is_importing = lambda: self.is_busy
        self._library = library
        self._one_at_a_time = asyncio.Lock()
        self._counts = Counter[str]()
        on_click("import-stop", lambda: setattr(self, "is_busy", False))

    async def take_in(self, files: list[Any]) -> str | None:
        """The address to go on to, if there was just one match or position and nothing to say about it."""
        async with self._one_at_a_time:
            self.is_busy, self._counts = True, Counter(files=len(files))
            element("import-lines").replaceChildren()
            self._draw()
            address = None
            try:
                async for member in self._members(files):
                    while self._is_playing():  # The worker is the computer's first.
                        await asyncio.sleep(1)
                    if not self.is_busy:
                        break
                    address = await self._add(member)
                    self._counts["done"] += 1
                    self._draw()
            except worker.Unavailable as error:
                self._report(tag("li.error", error))
            finally:
                self.is_busy = False
                self._draw()
            async with self._library.change():  # The lists are drawn once, not for each of thousands.
                return address if self._counts["files"] == 1 and not self._counts["warned"] else None

    async def _members(self, files: list[Any]) -> AsyncIterator[ZippedFile]:
        for file in files:
            try:
                members = files_in(file.name, await _read(file))
            except GameError as error:
                self._refuse(file.name, error)
                continue
            self._counts["files"] += len(members) - 1
            for member in members:
                yield member

    async def _add(self, member: ZippedFile) -> str | None:
        try:
            job = ReadFile(member.read(), js.document.documentElement.lang, time.time())
            progress, warnings, position = await worker.run(job)
        except GameError as error:
            self._refuse(member.name, error)
            return None
        if warnings:
            self._counts["warned"] += 1
            self._report(tag("li.warning", tag("b", member.name), tag("ul", *(tag("li", each) for each in warnings))))
        if position:
            link = tag("a", _("{file} is one position: open it").format(file=member.name), href="#" + position)
            self._report(tag("li", link))
            return position
        library = await self._library.read()
        added = await library.merge(progress)
        self._counts.update(added=added, known=len(progress.matches) - added)
        if progress.cards:
            self._report(
                tag("li", _("Puzzles in {file}: {count}.").format(file=member.name, count=len(progress.cards)))
            )
        twin = len(progress.matches) == 1 and not progress.cards and library.twin(progress.matches[0].entry)
        return review_address(twin.id) if twin and twin.has_moves else None

    def _refuse(self, name: str, error: GameError) -> None:
        self._counts["failed"] += 1
        self._report(tag("li.error", _("{file} could not be read: {cause}.").format(file=name, cause=error)))

    def _report(self, line: Markup) -> None:
        element("import-lines").insertAdjacentHTML("beforeend", line)

    def _draw(self) -> None:
        counts, bar = self._counts, element("import-progress")
        bar.max, bar.value = max(1, counts["files"]), counts["done"]
        element("import-report").hidden, element("import-work").hidden = False, not self.is_busy
        write("import-state", _("Reading files: {done} of {count}").format(done=counts["done"], count=counts["files"]))
        outcome = _("New matches: {added}. Already here: {known}. Not read: {failed}.").format_map(counts)
        write("import-outcome", "" if self.is_busy else outcome)


async def _read(file: Any) -> bytes:
    """Raises FormatError. A file that is too large is refused unread."""
    if file.size > LARGEST_ZIP:
        raise FormatError(_("a file may have at most {most} MB").format(most=LARGEST_ZIP // 1_000_000))
    try:
        content: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise FormatError(_("the browser cannot open it")) from None
    return content
