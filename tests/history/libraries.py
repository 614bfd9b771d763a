"""Entries to fill a library with, and a database that can be made to fail."""

import json
from contextlib import suppress
from pathlib import Path

from game.cli.kernel import load_computer
from game.coach import Kind
from game.coach.puzzles import Puzzle
from game.coach.review import Subject
from game.formats.saved.storage import Storage
from game.history.entry import LibraryEntry
from game.history.library import Library
from game.history.packing import pack
from game.history.progress import Kept, Progress
from game.history.store import StorageError
from game.rules import Roll, Situation, Terms
from game.ui.study.open_library import OpenLibrary
from game.ui.study.review_queue import ReviewQueue
from tests.coach.matches import judged
from tests.ui.session.tables import START, MemoryShelf, position

NOW = 1_800_000_000
FIXTURES = Path(__file__).parents[1] / "fixtures"


class MemoryDatabase(dict):
    blocked = is_closed = False
    room = 10**9
    is_stale = True

    async def ask_to_keep(self):
        return False

    async def read(self, store, keys):
        lines = await self.read_all(store)
        return [lines.get(key, "") for key in keys]

    def connect(self):
        """A connection that the browser has closed fails once."""
        was_closed, self.is_closed = self.is_closed, False
        if self.blocked or was_closed:
            raise OSError("access denied")

    async def clear(self):
        self.connect()
        super().clear()

    async def read_all(self, store):
        self.connect()
        return {key: text for (where, key), text in self.items() if where == store}

    async def write(self, changes):
        self.connect()
        after = {place: text for place, text in (self | changes).items() if text}
        if sum(map(len, after.values())) > self.room:
            raise OSError("quota exceeded")
        super().clear()
        self.update(after)


def released_database():
    """A reviewed match that was resigned, an imported one with three verdicts, a card and a name."""
    stores = json.loads((FIXTURES / "library-1.json").read_text())
    return MemoryDatabase({(store, key): text for store, lines in stores.items() for key, text in lines.items()})


async def opened(database=None, *entries):
    library = Library(MemoryDatabase() if database is None else database)
    with suppress(StorageError):
        await library.load()
    await library.merge(Progress(tuple(Kept(each, "AAAA") for each in entries)))
    return library


async def exported(library):
    return "".join([piece async for piece in library.exported()])


def entry(number, *, won=True, **fields):
    score = (1, 0) if won else (0, 1)
    made = LibraryEntry(
        f"{number:012x}", 1_700_000_000 + number, Terms(1), ("", ""), score, int(not won), 0, "casual", True
    )
    return made._replace(**fields)


def imported(number, *names, **fields):
    return entry(number, names=names, seat=None, level=None, rated=False, imported=True, plays=str(number), **fields)


def puzzle(number):
    return Puzzle(Kind.PLAY, Situation(position(START, START), Roll(3, 1), Terms(0), my_score=number))


def kept(driver, now=NOW):
    return Kept(LibraryEntry.played(driver, now), pack(driver.record.to_json()))


async def with_review(library, driver):
    match = kept(driver)
    await library.merge(Progress((match,)))
    review = judged(Subject(driver.record, ("You", "Club"), 0))
    await library.keep_review(match.entry.id, review)
    return review


class Tab:
    """A page's library and queue, with a worker that answers at once and searches nothing."""

    def __init__(self, database=None, shelf=None):
        self.database = MemoryDatabase() if database is None else database
        self.database.is_stale = True
        self.shelf = MemoryShelf() if shelf is None else shelf
        self.library = OpenLibrary(self.database, Storage(self.shelf))
        self.jobs, self.is_playing, self.failure = [], False, None
        self.queue = ReviewQueue(self.library, self.run, lambda: self.is_playing, {})

    def reloaded(self):
        return Tab(self.database, self.shelf)

    async def run(self, job):
        if self.failure:
            raise self.failure
        self.jobs.append(job)
        return list(job.answers(load_computer(), 0))[-1]

    async def add(self, *matches):
        async with self.library.change() as library:
            await library.merge(Progress(matches))
        return library

    async def work(self, steps=100_000):
        while steps and await self.queue.step():
            steps -= 1
