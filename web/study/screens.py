"""Study's addresses, and its pages: Progress, Matches, Weak spots, Puzzles and Positions."""

import time
from functools import cache
from typing import Any

import js

from game.coach.review import Subject
from game.history.library import Library
from game.history.practice import puzzle_of_the_day
from game.history.reminder import local_day
from game.i18n import _
from game.ui.analysis.access import has_finished_game, subject_on_screen
from game.ui.board.drawing import picture
from game.ui.session.session import Session
from game.ui.study import game_report, progress_panel, puzzle_menu, spots_panel
from game.ui.study.attempt import Attempt
from game.ui.study.live_review import LiveReview
from game.ui.study.match_list import subject_title
from game.ui.study.review_queue import ReviewQueue
from game.ui.study.rounds import CHOSEN, Round
from web.shell import dialogs, places
from web.shell.app import App
from web.shell.dom import element, listen, on_click, start, update
from web.study import downloads, export, imports, keep, matches, positions, puzzles, review
from web.study.database import or_say

PAGES = ("progress", "matches", "weak-spots", "puzzles", "positions")


class StudyScreens:
    """What reads or writes match files is slow to import, so each part is made when it is first used."""

    def __init__(self, app: App, queue: ReviewQueue, live: LiveReview) -> None:
        self._app, self._queue, self._library, self._live = app, queue, queue.library, live
        self._page = ""
        self._matches = matches.MatchesPage(app, self._library)
        self.keep = cache(lambda: keep.KeepSheet(app, self._library))
        self._puzzles = cache(lambda: puzzles.PuzzleScreen(app, self._library, self.keep()))
        self._positions = cache(lambda: positions.PositionsPage(app, self._library, self.keep().show, self.drill))
        self._dice = cache(lambda: export.DiceSheet())
        self._export = cache(lambda: export.ExportSheet(queue))
        self.imports = cache(lambda: imports.Imports(app, queue))
        self._review = cache(lambda: review.ReviewScreen(app, queue, self.keep(), self.drill))
        self._library.listeners.append(lambda: start(self._draw()))
        queue.listeners.append(self._draw_queue)
        on_click("queue-toggle", queue.toggle)
        on_click("table-dice", self.show_dice)
        on_click("review-dice", lambda: self.show_dice(self._review().review.subject))
        on_click("review-export", lambda: self._export().show(self._review().review.subject, self._review().review))
        on_click("table-export", lambda: self._export().show(subject_on_screen(app.session)) if app.session else None)
        on_click("progress-export", lambda: or_say(app, downloads.save_progress(self._library)))
        on_click("progress-erase", lambda: or_say(app, self._erase()))
        on_click("old-reviews-again", lambda: queue.review_again(self._library.held.entries))
        for name in ("matches-import", "progress-import"):
            on_click(name, element("import-picker").click)
        listen(element("import-picker"), "change", lambda event: self.imports().take_in_picked(event.target))
        listen(element("result-coach"), "click", self._retry)

    async def go(self, address: str) -> None:
        match address.split("/")[1:]:
            case ["review", entry_id, *move]:
                await self._review().show(entry_id, "".join(move))
            case ["puzzles" | "drill", _, *_rest]:
                await or_say(self._app, self._puzzles().show(address))
            case ["kept" | "mistakes", *kind]:
                await self._show("positions", "".join(kind) or None)
            case [page] if page in PAGES:
                await self._show(page)
            case _ if places.first_word(address) == "match":
                await self.imports().open_link(address, self.go)
            case _:
                await self._show(PAGES[0])

    def drill(self, chosen: Round) -> None:
        self._puzzles().chosen = chosen
        self._app.go(CHOSEN)

    def show_dice(self, subject: Subject | None = None) -> None:
        """By default, of the match on the table. A friend table's log is at hand only while its match is there."""
        session = self._app.session
        if session and (subject is None or subject.record.match == session.driver.match):
            self._dice().show(subject or subject_on_screen(session), session.driver.dice_log())
        elif subject:
            self._dice().show(subject)

    def draw_card(self, session: Session) -> None:
        update("result-coach", innerHTML=game_report.card(session, self._live, self._library.held))

    def _retry(self, event: Any) -> None:
        if event.target.matches(".retry") and (session := self._app.session):
            self.drill(game_report.mistakes_round(self._live.verdicts, session.driver.seats[0], places.current()))

    async def _show(self, page: str, kind: str | None = None) -> None:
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
            element(f"study-to-{page}").scrollIntoView(inline="center")
            js.scrollTo(0, 0)
        await self._draw(kind)

    async def _draw(self, kind: str | None = None) -> None:
        if self._app.screens.shown != "study":
            return
        library = await self._library.read()
        update("study-unsaved", hidden=library.storage.is_saved)
        self._draw_queue()
        match self._page:
            case "progress":
                self._draw_progress(library)
            case "matches":
                await self._matches.draw(library)
            case "weak-spots":
                spots = spots_panel.cards(library)
                update("spots-list", innerHTML=spots)
                update("spots-none", hidden=bool(spots))
                old = sum(entry.has_old_review for entry in library.entries.values())
                update("old-reviews", hidden=not old)
                update("old-reviews-count", textContent=_("Reviews by an earlier engine: {count}.").format(count=old))
            case "positions":
                await or_say(self._app, self._positions().draw(kind=kind))
            case "puzzles":
                await self._draw_puzzles(library)

    def _draw_progress(self, library: Library) -> None:
        session = self._app.session
        update("progress-overview", innerHTML=progress_panel.overview(library))
        update("progress-milestones", innerHTML=progress_panel.milestone_list(library))
        update("progress-at-risk", hidden=self._library.is_safe or not (library.entries or library.cards))
        update("progress-table", hidden=session is None)
        update("table-match", textContent=subject_title(subject_on_screen(session)) if session else "")
        update("table-review", hidden=not has_finished_game(session))

    async def _draw_puzzles(self, library: Library) -> None:
        now, reminder = time.time(), self._library.reminder
        update("puzzles-own", innerHTML=puzzle_menu.own_puzzles(library, now))
        if shipped := await puzzles.shipped_puzzles(self._app):
            attempt = Attempt(puzzle_of_the_day(shipped, local_day(now)))
            update("daily-picture", innerHTML=picture(attempt.scene()._replace(movable=frozenset(), numbers=None)))
            done = _("Done for today. There is a new one tomorrow.")
            update("daily-text", textContent=done if reminder.has_done_daily(now) else attempt.question)
            update("daily-note", textContent=puzzle_menu.daily_note(reminder, now))
            update("puzzles-themes", innerHTML=puzzle_menu.themes(library, shipped))

    def _draw_queue(self) -> None:
        queue = self._queue
        left = self._library.waiting - len(queue.damaged)
        text = _("Reviewing. Matches left: {count}.")
        if queue.is_paused:
            text = _("Reviews are paused. Matches left: {count}.")
        review = queue.work and queue.work.review
        update("queue", hidden=left <= 0 and not queue.trouble)
        update("queue-state", textContent=queue.trouble or text.format(count=left))
        update("queue-progress", value=round(len(review.verdicts) / len(review.decisions), 1) if review else 0)
        update("queue-toggle", textContent=_("Continue") if queue.is_paused else _("Pause reviews"))

    async def _erase(self) -> None:
        text = _("Your matches, rating, puzzles and notes will be deleted from this browser. A running match is kept.")
        if await dialogs.confirm(_("Erase your progress?"), text, _("Yes, erase"), "danger"):
            await self._library.erase()
            self._app.say(_("Your progress has been erased."))
