"""Has the worker judge one decision after another: first of the review in view, then of the matches that wait.

No job is longer than a decision, and none is given while a match is being played.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Container, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.ai.jobs import RunJob, Unavailable
from game.coach.decisions import each_decision, last_games_decisions
from game.coach.judge import Judge
from game.coach.review import Known, Review, Subject
from game.formats.record import Record
from game.history.entry import LibraryEntry
from game.history.packing import first_game, restore_verdicts, restoring, unpack_moves, with_pauses
from game.history.progress import Kept
from game.history.store import StorageError
from game.i18n import _
from game.online.seats import Seats
from game.rules import GameError
from game.ui.analysis.access import bars_position
from game.ui.study.match_list import day_of, names_of
from game.ui.study.open_library import OpenLibrary

T = TypeVar("T")
KEEP_EVERY = 40  # Verdicts, which is the most that a reload loses.
LONG = 1_000  # Events. A turn has two.


class Call(NamedTuple, Generic[T]):
    """Any function that needs no net, with its arguments, as a job for the worker."""

    work: Callable[[], T]
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[T]:
        yield self.work()


class Work(NamedTuple):
    review: Review
    entry_id: str = ""  # The match on the table has none while it runs.
    edition: tuple[int, ...] = ()  # A fuller file, or a corrected sheet, may take a match's place under the same id.
    is_preview: bool = False

    def is_of(self, entry: LibraryEntry) -> bool:
        return (self.entry_id, self.edition) == (entry.id, (entry.ended, *entry.fullness))


class ReviewQueue:
    def __init__(self, library: OpenLibrary, run: RunJob, is_playing: Callable[[], bool], known: Known) -> None:
        """What is `known` was judged at the table."""
        self.library, self.run, self.is_playing = library, run, is_playing
        self.in_view: Callable[[], Work | None] = lambda: None
        self.listeners: list[Callable[[], object]] = []  # Told of each verdict, and of stopping.
        self.work: Work | None = None  # What is being judged,
        self.judged = -1  # and the place in it of the verdict that has just come.
        self.is_paused = self.is_importing = False
        self.trouble = ""
        self.damaged: set[str] = set()
        self._known = known
        self._queued: Work | None = None
        self._opening: dict[LibraryEntry, asyncio.Task[Work]] = {}
        self._woken = asyncio.Event()

    async def call(self, work: Callable[..., T], *arguments: object) -> T:
        """In the worker, since checking every play of a long match would freeze the page."""
        return await self.run(Call(partial(work, *arguments)))

    def wake(self) -> None:
        self._woken.set()

    def resume(self) -> None:
        self.is_paused, self.trouble = False, ""
        self.wake()

    def toggle(self) -> None:
        self.is_paused, self.trouble = not self.is_paused, ""
        self.wake()
        self._tell()

    async def open_subject(self, subject: Subject) -> Work:
        return Work(Review(subject, self._known, await with_pauses(each_decision(subject.reviewable()))))

    async def preview(self, entry: LibraryEntry | None, on_table: Subject | None) -> Work | None:
        """One game of a match that is slow to open: the last of the one on the table, or else the first."""
        if on_table:
            match = on_table.reviewable()
            review = Review(on_table, self._known, last_games_decisions(match)) if len(match.events) > LONG else None
        elif entry and 2 * entry.outline.turns > LONG:
            moves, verdicts = await self._stored(entry)
            review = Review(self._subject(entry, first_game(moves)))
            restore_verdicts(review, verdicts)
        else:
            return None
        return Work(review, is_preview=True) if review and review.decisions else None

    async def open(self, entry: LibraryEntry, last: Work | None = None) -> Work:
        """With the verdicts that were kept. Raises GameError, or Unavailable."""
        for work in filter(None, (self._queued, last)):
            is_current = entry.reviewed and entry.engine == work.review.engine
            if work.is_of(entry) and (is_current or not work.review.is_complete):
                work.review.subject = self._subject(entry, work.review.subject.record)
                return work
        if entry not in self._opening:  # The queue and the screen may want it at once.
            self._opening[entry] = asyncio.create_task(self._read(entry))
            self._opening[entry].add_done_callback(lambda _task: self._opening.pop(entry))
        return await self._opening[entry]

    async def review_again(self, entry_ids: Container[str]) -> None:
        """Those of them that an earlier engine reviewed."""
        async with self.library.change() as library:
            old = [each for each in library.entries.values() if each.id in entry_ids and each.has_old_review]
            await library.review_again(old)
        self.resume()

    async def work_when_woken(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            while await self.step():
                pass

    async def step(self) -> bool:
        """Whether there may be more to do."""
        before, self.work, self.judged = self.work, self._wanted(), -1
        if before and before is not self.work and not before.review.is_complete:
            await self._keep(before)
        try:
            if self.work:
                await self._judge_next(self.work)
            elif self.is_paused or self._is_held() or not await self._open_next():
                return False
        except (Unavailable, StorageError) as error:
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
        works = () if self.is_paused else (self.in_view(), None if self._is_held() else self._queued)
        sound = (work for work in works if work and work.entry_id not in self.damaged)
        return next((work for work in sound if work.review.is_busy), None)

    async def _open_next(self) -> bool:
        """Outlines come first: they are quick, and may show that a match is a copy, which needs no review."""
        self._queued, library = None, await self.library.read()
        waiting = [each for each in library.entries.values() if each.awaits_outline and each.id not in self.damaged]
        entry = next((each for each in waiting or library.unreviewed() if each.id not in self.damaged), None)
        try:
            if entry and entry.awaits_outline:
                moves, verdicts = await self._stored(entry)
                await library.complete(await self.call(Kept(entry, moves).completed, verdicts))
                if len(waiting) == 1:  # The lists are drawn once, not for each of thousands.
                    self.library.note_change()
            elif entry:
                self._queued = await self.open(entry, self.in_view())
        except StorageError:
            raise
        except (GameError, RuntimeError):
            self.damaged.add(entry.id if entry else "")
        return entry is not None

    def _subject(self, entry: LibraryEntry, record: Record) -> Subject:
        seat, helped = self.library.held.own_seat(entry), bool(entry.level) and not entry.rated
        record = record if entry.imported else record._replace(date=day_of(entry))
        return Subject(record, names_of(entry), seat, with_friend=entry.is_with_friend, helped=helped)

    async def _read(self, entry: LibraryEntry) -> Work:
        moves, verdicts = await self._stored(entry)
        review = (await self.open_subject(self._subject(entry, await self.call(unpack_moves, moves)))).review
        last, seats = review.decisions[-1:], Seats(self.library.storage, time.time)
        if entry.imported and entry.winner is None and last and bars_position(last[0].situation.position, seats):
            raise GameError(_("The coach stays out of a match with a friend until it is over."))
        await with_pauses(restoring(review, verdicts))
        work = Work(review, entry.id, (entry.ended, *entry.fullness))
        if review.is_complete and not entry.reviewed:
            await self._keep(work)
        return work

    async def _stored(self, entry: LibraryEntry) -> tuple[str, str]:
        storage = (await self.library.read()).storage
        [moves], [verdicts] = await storage.read("moves", entry.id), await storage.read("verdicts", entry.id)
        return moves, verdicts

    async def _judge_next(self, work: Work) -> None:
        review = work.review
        if review.to_deepen:
            index = review.to_deepen[0]
            review.deepen(index, await self.run(Judge(review.decisions[index], with_luck=True, deepest=True)))
        else:
            index = review.next_to_judge() or 0
            decision = review.decisions[index]
            review.verdicts[index] = self._known.get(decision) or await self.run(Judge(decision, with_luck=True))
        self.judged = index
        if not work.entry_id:
            self._known[review.decisions[index]] = review.verdicts[index]
        elif review.is_complete or len(review.verdicts) % KEEP_EVERY == 0:
            await self._keep(work)

    async def _keep(self, work: Work) -> None:
        library = await self.library.read()
        entry = library.entries.get(work.entry_id)
        is_gone = entry is None or not work.is_of(entry)
        if work is self._queued and work is not self.in_view() and (is_gone or (entry and entry.reviewed)):
            self._queued = None  # It was deleted or replaced, or another tab has reviewed it.
        elif not is_gone:
            await library.keep_review(work.entry_id, work.review)
            if work.review.is_complete:
                self.library.note_change()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()
