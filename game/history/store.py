"""Keeps the journal in the browser's storage, where it always gives way to the running match."""

from collections.abc import Callable

from game.formats.storage import Storage
from game.history.journal import LARGEST, VERSION, Journal
from game.history.results import Finished, Result

KEY = "progress"


class JournalStore:
    """It reads afresh for every change, so two tabs add to one journal."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._unsaved: Journal | None = None  # What storage would not take. It lasts as long as the page.

    @property
    def is_saved(self) -> bool:
        return self._unsaved is None

    def read(self) -> Journal:
        return self._unsaved or self._stored()

    def change(self, edit: Callable[[Journal], Journal]) -> None:
        before = self.read()
        journal = edit(before).within(LARGEST)
        if journal == before:
            return
        self._unsaved = None
        if not self._save(journal):
            self._unsaved = journal
            self._save(journal.within(self._stored().size))

    def note(self, driver: Finished, now: float) -> None:
        """Adds a finished match to the history, unless both its sides were played here."""
        if len(driver.seats) == 1:
            self.change(lambda journal: journal.with_result(Result.of(driver, now)))

    def erase(self) -> None:
        self._unsaved = None
        self._storage.remove(KEY)

    def give_way(self) -> bool:
        """Frees some room, if it can. What it gives up stays in the page, where it can still be exported."""
        whole, stored = self.read(), self._stored()
        smaller = stored.within(stored.size * 3 // 4)
        if smaller == stored or not self._save(smaller):
            return False
        self._unsaved = whole
        return True

    def _stored(self) -> Journal:
        return self._storage.load(KEY, VERSION, Journal.from_json) or Journal()

    def _save(self, journal: Journal) -> bool:
        return self._storage.save(KEY, journal.to_json(), optional=True)
