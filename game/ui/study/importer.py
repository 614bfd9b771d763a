"""Takes files into the library, one after another, and says what became of each."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from game.ai.jobs import Unavailable
from game.formats.match_files.archive import LARGEST_ZIP, ZippedFile, files_in
from game.formats.match_files.limits import check_size
from game.history.importing import HEAD, Found, read_file, read_pieces
from game.i18n import _, language
from game.rules import GameError
from game.ui.shell.markup import tag
from game.ui.study.match_list import review_address
from game.ui.study.review_queue import ReviewQueue

CHUNK = 100_000  # Bytes that are taken in at a time, of a progress file or of small files,
GROUP = 25  # and the most of those. A group is written to disk, and drawn, once.


class PickedFile(NamedTuple):
    name: str
    size: int
    read: Callable[[int, int], Awaitable[bytes]]  # From one offset to another. Raises FormatError.

    async def chunks(self) -> AsyncIterator[bytes]:
        for start in range(0, self.size, CHUNK):
            yield await self.read(start, start + CHUNK)


class Importer:
    def __init__(self, queue: ReviewQueue, on_change: Callable[[], object]) -> None:
        self.counts = Counter[str]()
        self.lines: list[Markup] = []
        self._queue, self._on_change = queue, on_change
        self._one_at_a_time = asyncio.Lock()

    @property
    def outcome(self) -> str:
        return _("New matches: {added}. Already here: {known}. Not read: {failed}.").format_map(self.counts)

    def stop(self) -> None:
        self._queue.is_importing = False

    async def take_in(self, files: list[PickedFile]) -> str | None:
        """The address to go on to, if there was just one match or position and nothing to say about it."""
        async with self._one_at_a_time:
            self._queue.is_importing, self.counts, self.lines = True, Counter(files=len(files)), []
            self._on_change()
            address = None
            await self._queue.library.read()
            try:
                async for group in self._groups(files):
                    while self._queue.is_playing():  # The worker is the computer's first.
                        await asyncio.sleep(1)
                    if not self._queue.is_importing:
                        break
                    address = await self._add(group)
                    self.counts["done"] += len(group)
                    self._on_change()
            except Unavailable as error:
                self.lines.insert(0, tag("li.error", error))
            finally:
                self._queue.is_importing = False
                self._on_change()
            self._queue.library.note_change()  # The lists are drawn once, not for each of thousands.
            return address if self.counts["files"] == 1 else None

    async def _groups(self, files: list[PickedFile]) -> AsyncIterator[list[tuple[str, bytes]]]:
        group = []
        async for member in self._members(files):
            try:
                group.append((member.name, member.read()))
            except GameError as error:
                self._refuse(member.name, error)
            if len(group) >= GROUP or sum(len(data) for _name, data in group) >= CHUNK // 2:
                yield group
                group = []
        if group:
            yield group

    async def _members(self, files: list[PickedFile]) -> AsyncIterator[ZippedFile]:
        for file in files:
            try:
                check_size(file.size, LARGEST_ZIP)
                if file.size > CHUNK and await file.read(0, len(HEAD)) == HEAD:
                    self.counts["files"] += file.size // CHUNK + 1
                    async for piece in read_pieces(file.chunks()):
                        yield ZippedFile(file.name, partial(bytes, piece))
                    continue
                members = files_in(file.name, await file.read(0, file.size))
            except GameError as error:
                self._refuse(file.name, error)
                continue
            self.counts["files"] += len(members) - 1
            for member in members:
                yield member

    async def _add(self, group: list[tuple[str, bytes]]) -> str | None:
        found = await asyncio.gather(*(self._read(*each) for each in group))
        library, address = await self._queue.library.read(), None
        added = await library.merge(*(each.progress for each in found))
        self.counts.update(added=added, known=sum(len(each.progress.matches) for each in found) - added)
        for (name, _data), each in zip(group, found, strict=True):
            address = await self._report(name, each)
        return address

    async def _read(self, name: str, data: bytes) -> Found:
        try:
            return await self._queue.call(read_file, data, language(), time.time())
        except GameError as error:
            self._refuse(name, error)
            return Found()

    async def _report(self, name: str, found: Found) -> str | None:
        progress, warnings, position = found
        entry = progress.matches[0].entry if len(progress.matches) == 1 else None
        twin = entry and await self._queue.library.held.twin(entry)
        if entry and twin and entry.outline.comments > twin.outline.comments:
            warnings += (_("This match is here already, and its comments were not added to it."),)
        if warnings:
            self.lines.append(tag("li.warning", tag("b", name), tag("ul", *(tag("li", each) for each in warnings))))
        if count := len(progress.cards):
            self.lines.append(tag("li", _("Puzzles in {file}: {count}.").format(file=name, count=count)))
        if count := len(progress.positions):
            self.lines.append(tag("li", _("Kept positions in {file}: {count}.").format(file=name, count=count)))
        if position:
            link = tag("a", _("{file} is one position: open it").format(file=name), href="#" + position)
            self.lines.append(tag("li", link))
            return None if warnings else position
        return review_address(twin.id) if twin and twin.has_moves and not self.lines else None

    def _refuse(self, name: str, error: GameError) -> None:
        """Refusals come before all other notes."""
        text = _("{file} could not be read: {cause}.").format(file=name, cause=error)
        self.lines.insert(self.counts["failed"], tag("li.error", text))
        self.counts["failed"] += 1
