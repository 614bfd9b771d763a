"""Study's addresses, and its four pages: Progress, Matches, Weak spots and Puzzles."""

import time
from functools import cache
from typing import Any

import js

from game.coach.puzzles import puzzle_of_the_day
from game.history.library import VERSION_1_KEY, Library
from game.history.reminder import Reminder, local_day
from game.i18n import _
from game.ui.analysis.access import has_finished_game, subject_on_screen
from game.ui.board import picture
from game.ui.study import progress_panel, puzzle_menu
from game.ui.study.attempt import Attempt
from game.ui.study.match_list import subject_title
from game.ui.study.review_queue import ReviewQueue
from web.shell import dialogs, places
from web.shell.app import App
from web.shell.dom import element, listen, on_click, start, update
from web.study import dice, downloads, export, imports, matches, puzzles, review

PAGES = ("progress", "matches", "weak-spots", "puzzles")


class StudyScreens:
    """What reads or writes match files is slow to import, so each part is made when it is first used."""

    def __init__(self, app: App, queue: ReviewQueue) -> None:
        self._app = app
        self._library = queue.library
        self._queue = queue
        self._page = ""
        self._matches = matches.MatchesPage(self._library)
        self._puzzles = cache(lambda: puzzles.PuzzleScreen(app, self._library))
        self._dice = cache(lambda: dice.DiceSheet())
        self._export = cache(lambda: export.ExportSheet())
        self._importer = cache(lambda: imports.ImportReport(queue))
        self._review = cache(lambda: review.ReviewScreen(app, queue, self._dice(), self._export()))
        self._library.listeners.append(lambda: start(self._draw()))
        queue.listeners.append(self._draw_queue)
        on_click("queue-toggle", queue.toggle)
        on_click("table-dice", self.show_dice)
        on_click("table-export", lambda: self._export().show(subject_on_screen(app.session)) if app.session else None)
        on_click("progress-export", lambda: downloads.save_progress(self._library))
        on_click("progress-erase", self._erase)
        for name in ("matches-import", "progress-import"):
            on_click(name, element("import-picker").click)
        listen(element("import-picker"), "change", self._take_in_picked)

    async def go(self, address: str) -> None:
        match address.split("/")[1:]:
            case ["review", entry_id, *move]:
                await self._review().show(entry_id, "".join(move))
            case ["puzzles" | "drill", _, *_rest]:
                await self._puzzles().show(address)
            case [page] if page in PAGES:
                await self._show(page)
            case _:
                await self._show(PAGES[0])

    def show_dice(self) -> None:
        if session := self._app.session:
            self._dice().show(subject_on_screen(session), session.driver.dice_log())

    async def take_in(self, files: list[Any]) -> None:
        self._app.go("study/matches")
        address = await self._importer().take_in(files)
        self._queue.wake()
        has_question = self._library.must_ask_names
        if address and places.current() == "study/matches" and not (has_question and address.startswith("study")):
            self._app.go(address)

    async def _take_in_picked(self, event: Any) -> None:
        files = list(event.target.files)
        event.target.value = ""  # So that choosing the same file again is a change.
        if files:
            await self.take_in(files)

    async def _show(self, page: str) -> None:
        address = places.current()
        await self._library.read()
        if address != places.current():
            return
        is_new, self._page = self._page != page, page
        for name in PAGES:
            element(f"study-{name}").hidden = name != page
            element(f"study-to-{name}").ariaCurrent = "page" if name == page else None
        self._app.show("study")
        if is_new:
            js.scrollTo(0, 0)
        await self._draw()

    async def _draw(self) -> None:
        if self._app.screens.shown != "study":
            return
        library = await self._library.read()
        update("study-unsaved", hidden=library.storage.is_saved)
        self._draw_queue()
        match self._page:
            case "progress":
                self._draw_progress(library)
            case "matches":
                self._matches.draw(library)
            case "weak-spots":
                spots = progress_panel.spots(library)
                update("spots-list", innerHTML=spots)
                update("spots-none", hidden=bool(spots))
                update("spots-note", hidden=not spots)
            case "puzzles":
                await self._draw_puzzles(library)

    def _draw_progress(self, library: Library) -> None:
        session = self._app.session
        update("progress-overview", innerHTML=progress_panel.overview(library))
        update("progress-puzzles", innerHTML=puzzle_menu.waiting(library, time.time(), self._has_done_daily()))
        update("progress-at-risk", hidden=self._library.is_safe or not (library.entries or library.cards))
        update("progress-table", hidden=session is None)
        update("table-match", textContent=subject_title(subject_on_screen(session)) if session else "")
        update("table-review", hidden=not has_finished_game(session))

    async def _draw_puzzles(self, library: Library) -> None:
        now = time.time()
        update("puzzles-own", innerHTML=puzzle_menu.own_puzzles(library, now))
        if shipped := await puzzles.shipped_puzzles(self._app):
            attempt = Attempt(puzzle_of_the_day(shipped, local_day(now)))
            update("daily-picture", innerHTML=picture(attempt.scene()._replace(movable=frozenset(), numbers=None)))
            done = _("Done for today. There is a new one tomorrow.")
            update("daily-text", textContent=done if self._has_done_daily() else attempt.question)
            update("puzzles-themes", innerHTML=puzzle_menu.themes(library, shipped))

    def _has_done_daily(self) -> bool:
        return Reminder.load(self._app.storage).has_done_daily(time.time())

    def _draw_queue(self) -> None:
        queue = self._queue
        left = self._library.waiting - len(queue.damaged)
        text = _("Reviewing. Matches left: {count}.")
        if queue.is_paused:
            text = _("Reviews are paused. Matches left: {count}.")
        review = queue.work and queue.work.review
        update("queue", hidden=left <= 0)
        update("queue-state", textContent=queue.trouble or text.format(count=left))
        update("queue-progress", value=round(len(review.verdicts) / len(review.decisions), 1) if review else 0)
        update("queue-toggle", textContent=_("Continue") if queue.is_paused else _("Pause reviews"))

    async def _erase(self) -> None:
        text = _("Your history, rating and puzzles will be deleted from this browser. A running match is kept.")
        if await dialogs.confirm(_("Erase your progress?"), text, _("Yes, erase"), "danger"):
            self._app.storage.remove(VERSION_1_KEY)
            self._library.remind(names_asked=False)
            async with self._library.change() as library:
                await library.erase()
            self._app.say(_("Your progress has been erased."))
