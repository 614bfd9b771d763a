"""The Progress sheet: rating, history and the way to the puzzles; export, import and erase."""

import json
from collections.abc import Callable
from typing import Any

import js

from game.coach.review import Subject
from game.history.journal import LARGEST, read_journal
from game.history.store import JournalStore
from game.i18n import _
from game.rules import GameError
from web.shell import dialogs, transfer
from web.shell.dom import element, fill, listen, on_click, write
from web.study import progress_panel
from web.study.figures import subject_of_result
from web.study.uploads import file_name, on_file, read_file, unreadable

PAGE = 10  # Matches listed at a time.


class ProgressSheet:
    def __init__(self, store: JournalStore, review: Callable[[Subject], bool]) -> None:
        self.dialog = element("progress")
        self._store = store
        self._review = review
        self._listed = PAGE
        listen(element("progress-history"), "click", self._review_match)
        on_file("progress-import", "progress-picker", self.take_in)
        on_click("progress-export", self._export)
        on_click("progress-erase", self._erase)
        on_click("progress-older", self._list_more)

    def show(self) -> None:
        self._listed = PAGE
        self._report()
        self.dialog.showModal()
        self.refresh()

    def refresh(self) -> None:
        if not self.dialog.open:
            return
        journal = self._store.read()
        fill("progress-overview", progress_panel.overview(journal))
        fill("progress-history", progress_panel.history(journal, self._listed, _date))
        write("progress-puzzle-count", progress_panel.puzzle_count(journal))
        size = _("All of this stays in this browser, and takes {used} kB of at most {most} kB.")
        write("progress-size", size.format(used=-(-journal.size // 1000), most=LARGEST // 1000))
        element("progress-puzzles").hidden = not journal.puzzles
        element("progress-older").hidden = len(journal.results) <= self._listed
        element("progress-unsaved").hidden = self._store.is_saved

    async def take_in(self, file: Any) -> None:
        try:
            imported = read_journal(await read_file(file))
        except GameError as error:
            self._report(error=unreadable(file, error))
            return
        self._store.change(lambda journal: journal.merged(imported))
        self.refresh()
        done = _("Imported, and added to what was here. Matches in the file: {matches}. Puzzles: {puzzles}.")
        self._report(done.format(matches=len(imported.results), puzzles=len(imported.puzzles)))

    def _export(self) -> None:
        text = json.dumps(self._store.read().to_json(), indent=1)
        transfer.save_file(file_name("sheshbesh-progress", ".json"), text + "\n")

    async def _erase(self) -> None:
        text = _("Your history, rating and puzzles will be deleted from this browser. A running match is kept.")
        if await dialogs.confirm(_("Erase your progress?"), text, _("Yes, erase"), "danger"):
            self._store.erase()
            self.refresh()
            self._report(_("Your progress has been erased."))

    def _list_more(self) -> None:
        self._listed += PAGE
        self.refresh()

    def _review_match(self, event: Any) -> None:
        results = {result.id: result for result in self._store.read().results if result.moves}
        if not (event.target.matches("button") and event.target.value in results):
            return
        try:
            is_shown = self._review(subject_of_result(results[event.target.value]))
        except GameError as error:
            self._report(error=str(error))
        else:
            self._report(error="" if is_shown else _("No move was made, so there is nothing to review."))

    def _report(self, done: str = "", *, error: str = "") -> None:
        write("progress-done", done)
        write("progress-error", error)
        if done or error:
            element("progress-error" if error else "progress-done").scrollIntoView(block="nearest")


def _date(seconds: int) -> str:
    return str(js.Date.new(seconds * 1000.0).toLocaleDateString(js.document.documentElement.lang, dateStyle="medium"))
