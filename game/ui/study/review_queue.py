"""Has the worker judge one decision after another: first of the review in view, then of the matches that wait.

No job is longer than a decision, and none is given while a match is being played.
"""

import asyncio
import sys
from collections.abc import Callable
from typing import NamedTuple

from game.ai.jobs import RunJob, Unavailable
from game.coach.judge import Judge
from game.coach.review import Review, Subject
from game.history.entry import LibraryEntry
from game.history.packing import UnpackMoves, unpack_verdicts
from game.rules import GameError
from game.ui.study.match_list import names_of
from game.ui.study.open_library import OpenLibrary

KEEP_EVERY = 40  # Verdicts, which is the most that a reload loses.


class Work(NamedTuple):
    review: Review
    entry_id: str = ""  # The match on the table has none while it runs.


class ReviewQueue:
    def __init__(self, library: OpenLibrary, run: RunJob, is_playing: Callable[[], bool]) -> None:
        self.in_view: Callable[[], Work | None] = lambda: None
        self.listeners: list[Callable[[], object]] = []  # Told of each verdict, and of stopping.
        self.work: Work | None = None  # What is being judged.
        self.is_paused = False
        self.trouble = ""
        self.damaged: set[str] = set()
        self.library, self.run, self.is_playing = library, run, is_playing
        self.is_importing = False
        self._queued: Work | None = None
        self._at_table: Review | None = None
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    def resume(self) -> None:
        self.is_paused, self.trouble = False, ""
        self.wake()

    def toggle(self) -> None:
        self.is_paused, self.trouble = not self.is_paused, ""
        self.wake()
        self._tell()

    def open_table(self, subject: Subject) -> Work:
        self._at_table = Review(subject, self._at_table)
        return Work(self._at_table)

    async def open(self, entry: LibraryEntry, last: Work | None = None) -> Work:
        """With the verdicts that were kept. Raises GameError, or Unavailable."""
        library = await self.library.read()
        names, seat = names_of(entry), library.own_seat(entry)
        for work in filter(None, (self._queued, last)):
            if work.entry_id == entry.id and (entry.reviewed or not work.review.is_complete):
                work.review.subject = work.review.subject._replace(names=names, own_seat=seat)
                return work
        record = await self.run(UnpackMoves(await library.storage.read("moves", entry.id) or ""))
        subject = Subject(record, names, seat, with_friend=entry.is_with_friend)
        work = Work(Review(subject, self._at_table), entry.id)
        if kept := await library.storage.read("verdicts", entry.id):
            work.review.verdicts |= unpack_verdicts(kept, work.review)
        if work.review.is_complete and not entry.reviewed:
            await self._keep(work)
        return work

    async def work_when_woken(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            while await self.step():
                pass

    async def step(self) -> bool:
        """Whether there may be more to do."""
        before, self.work = self.work, self._wanted()
        if before and before is not self.work and not before.review.is_complete:
            await self._keep(before)
        try:
            if self.work:
                await self._judge_next(self.work)
            elif self.is_paused or self._is_held() or not await self._open_next():
                return False
        except Unavailable as error:
            self.is_paused, self.trouble = True, str(error)
        except (GameError, RuntimeError) as error:  # One match must not stop the queue.
            print(error, file=sys.stderr)
            self.damaged.add(self.work.entry_id if self.work else "")
        finally:
            self._tell()
        return True

    def _is_held(self) -> bool:
        return self.is_playing() or self.is_importing

    def _wanted(self) -> Work | None:
        if (viewed := self.in_view()) and self._queued and self._queued.entry_id == viewed.entry_id:
            self._queued = viewed  # Both were opened at once.
        works = () if self.is_paused else (viewed, None if self._is_held() else self._queued)
        sound = (work for work in works if work and work.entry_id not in self.damaged)
        return next((work for work in sound if not work.review.is_complete), None)

    async def _open_next(self) -> bool:
        self._queued = None
        entry = next((each for each in (await self.library.read()).unreviewed() if each.id not in self.damaged), None)
        if entry:
            try:
                self._queued = await self.open(entry, self.in_view())
            except (GameError, RuntimeError):
                self.damaged.add(entry.id)
        return entry is not None

    async def _judge_next(self, work: Work) -> None:
        review = work.review
        if (index := review.next_to_judge()) is not None:
            review.verdicts[index] = await self.run(Judge(review.decisions[index], with_luck=True))
        if review.is_complete or len(review.verdicts) % KEEP_EVERY == 0:
            await self._keep(work)

    async def _keep(self, work: Work) -> None:
        library = await self.library.read()
        entry = library.entries.get(work.entry_id)
        if work is self._queued and not (entry and entry.awaits_review):  # Deleted, or reviewed in another tab.
            self._queued = None
        elif work.review.is_complete:
            async with self.library.change() as library:
                await library.keep_review(work.entry_id, work.review)
        else:
            await library.keep_review(work.entry_id, work.review)

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()
