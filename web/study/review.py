"""The review's screen: it opens on its summary, and fills in as one decision after another is judged."""

import time
from typing import Any

from game.coach import Kind
from game.coach.review import Review
from game.formats.links.position import position_address
from game.history.entry import match_id
from game.i18n import _
from game.rules import GameError
from game.ui.analysis.access import subject_on_screen
from game.ui.study import review_panels as panels
from game.ui.study.match_list import review_address, subject_title
from game.ui.study.review_queue import ReviewQueue, Work
from web.board import Board
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, enable, fill, listen, on_click, update, write
from web.shell.verdict_view import VerdictView
from web.study.dice import DiceSheet
from web.study.export import ExportSheet
from web.worker import client as worker

TABLE = "table"  # In an address, the match on the table.
REDRAW_SECONDS = 0.7  # Between drawings of the graph and the figures, while verdicts pour in.
BUTTONS = {
    "review-last-mistake": (-1, True),
    "review-back": (-1, False),
    "review-forward": (1, False),
    "review-next-mistake": (1, True),
}
KEYS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}


class ReviewScreen:
    review: Review

    def __init__(self, app: App, queue: ReviewQueue, dice: DiceSheet, export: ExportSheet) -> None:
        self._app = app
        self._queue = queue
        self._screen, self._moves = element("review"), element("review-moves")
        self._verdict_view = VerdictView(Board(element("review-board")), "review-verdict")
        self._work: Work | None = None
        self._id = ""
        self._listed_game = 0
        self._drawn: set[int] = set()  # The verdicts that the move list shows.
        self._drawn_at = 0.0
        queue.in_view = lambda: self._work if app.screens.shown == "review" else None
        queue.listeners.append(self._follow_queue)
        for name in BUTTONS:
            listen(element(name), "click", lambda event: self._step(*BUTTONS[event.currentTarget.id]))
        on_click("review-toggle", queue.toggle)
        on_click("review-dice", lambda: dice.show(self.review.subject, self._dice_log()))
        on_click("review-export", lambda: export.show(self.review.subject))
        listen(self._screen, "keydown", self._press)
        listen(self._moves, "click", self._pick_move)
        listen(element("review-tabs"), "change", lambda _event: self._turn_to_tab())
        listen(element("review-game"), "change", self._pick_game)
        listen(element("review-scrub"), "input", self._scrub)

    async def show(self, entry_id: str, move: str) -> None:
        """At its summary, or at a move, which is counted from 1 through the whole match."""
        address = places.current()
        try:
            work = await self._open(entry_id)
        except (GameError, worker.Unavailable) as error:
            if address == places.current():
                self._app.go("study/matches", replace=True)
                self._app.say(str(error))
            return
        if address != places.current():
            return
        self._work, self.review, self._id, self._listed_game = work, work.review, work.entry_id or TABLE, 0
        review = work.review
        is_at_move = move.isdecimal() and 1 <= int(move[:9]) <= len(review.decisions)
        write("review-title", subject_title(review.subject))
        fill("review-game", panels.game_options(review))
        element("review-game").hidden = len(review.games) < 2
        element("review-tab-move" if is_at_move else "review-tab-summary").checked = True
        self._screen.dataset.viewer = review.subject.seats[0]
        self._app.show("review")
        self._go(int(move[:9]) - 1 if is_at_move else review.index)
        if is_at_move:
            element("review-forward").focus()
        if not review.is_complete:
            self._queue.resume()

    async def _open(self, entry_id: str) -> Work:
        library, session = await self._queue.library.read(), self._app.session
        entry = library.entries.get(match_id(session.driver.record) if entry_id == TABLE and session else entry_id)
        if entry:
            self._app.say(_("Opening the match…") if entry.id != self._id else "")
            work = await self._queue.open(entry, self._work)
            self._app.say("")
        elif entry_id == TABLE and session:
            work = self._queue.open_table(subject_on_screen(session))
        else:
            raise GameError(_("This match is not in this browser's library."))
        if not work.review.decisions:
            raise GameError(_("No move was made, so there is nothing to review."))
        return work

    def _dice_log(self) -> tuple[int, str] | None:
        """A friend table's log is at hand for as long as its match is on the table."""
        driver = self._app.session and self._app.session.driver
        return driver.dice_log() if driver and driver.match == self.review.subject.record.match else None

    def _press(self, event: Any) -> None:
        has_own_arrows = event.target.matches("select, [type=radio]")
        scrolls = event.key in ("ArrowUp", "ArrowDown") and event.target.matches(".pane")
        if event.key in KEYS and not (has_own_arrows or scrolls or event.altKey or event.metaKey or event.ctrlKey):
            event.preventDefault()
            self._step(KEYS[event.key], event.shiftKey)

    def _step(self, direction: int, mistake: bool) -> None:
        if (index := self.review.neighbour(direction, mistake=mistake)) is not None:
            if element("review-tab-summary").checked:
                element("review-tab-move").checked = True
            self._go(index)

    def _scrub(self, event: Any) -> None:
        element("review-tab-move").checked = True
        self._go(self.review.stops()[int(event.target.value) - 1])

    def _pick_move(self, event: Any) -> None:
        if button := event.target.closest("button"):
            element("review-tab-move").checked = True
            if not self._moves.offsetParent:  # The verdict has taken the list's place.
                element("review-forward").focus()
            self._go(int(button.value))

    def _pick_game(self, event: Any) -> None:
        self.review.go_to_game(int(event.target.value))
        self._go(self.review.index)

    def _turn_to_tab(self) -> None:
        self._write_address()
        self._row(self.review.index).scrollIntoView(block="center")

    def _write_address(self) -> None:
        is_summary = element("review-tab-summary").checked
        self._app.router.set_address(review_address(self._id, None if is_summary else self.review.index))

    def _go(self, index: int) -> None:
        review, had_focus = self.review, self._moves.matches(":focus-within")
        review.index = index
        if self._listed_game != review.decision.game:
            self._listed_game, self._drawn = review.decision.game, set(review.verdicts)
            element("review-game").value = str(self._listed_game)
            self._moves.innerHTML = panels.move_list(review)
        if left := self._moves.querySelector("[aria-current]"):
            left.removeAttribute("aria-current")
            left.tabIndex = -1
        current = self._row(index)
        current.setAttribute("aria-current", "step")
        current.tabIndex, current.hidden = 0, False
        current.focus() if had_focus else current.scrollIntoView(block="nearest")
        self._draw_decision()
        self._draw_totals()
        self._write_address()
        write("review-spoken", panels.spoken(review))

    def _row(self, index: int) -> Any:
        return self._moves.querySelector(f'[value="{index}"]')

    def _follow_queue(self) -> None:
        if not self._queue.in_view():
            return
        review, is_working = self.review, self._queue.work is self._work
        news = review.verdicts.keys() - self._drawn
        for index in news:
            if review.mark(index) and (row := self._row(index)):
                row.innerHTML, row.hidden = panels.move(review, index), False
        if review.index in news:
            self._draw_decision()
        self._drawn |= news
        if (news and review.is_complete) or (
            not review.is_complete and (not is_working or time.monotonic() > self._drawn_at + REDRAW_SECONDS)
        ):
            self._draw_totals()

    def _draw_decision(self) -> None:
        review, decision = self.review, self.review.decision
        name, viewer = review.subject.names[decision.seat], review.subject.seats[0]
        self._verdict_view.show(decision, review.verdicts.get(review.index), name, viewer, made=True)
        element("review-position").href = "#" + position_address(decision.situation, decision.kind == Kind.TAKE)
        element("review-pane-move").scrollTop = 0

    def _draw_totals(self) -> None:
        review, scrub = self.review, element("review-scrub")
        stops = review.stops()
        scrub.max, scrub.value = len(stops), stops.index(review.index) + 1
        fill("review-graph", panels.graph(review))
        update("review-tiles", innerHTML=panels.tiles(review))
        update("review-worst", innerHTML=panels.worst(review, self._id))
        update("review-figures", innerHTML=panels.figures(review))
        write("review-place", panels.place(review))
        write("review-standing", panels.standing(review))
        for name, (direction, mistake) in BUTTONS.items():
            enable(name, review.neighbour(direction, mistake=mistake) is not None)
        self._draw_progress()
        self._drawn_at = time.monotonic()

    def _draw_progress(self) -> None:
        review, strip, bar = self.review, element("review-work"), element("review-progress")
        is_paused = self._queue.is_paused
        is_stuck = self._work is not None and self._work.entry_id in self._queue.damaged
        bar.max, bar.value = len(review.decisions), len(review.verdicts)
        text = _("Stopped at {done} of {count}") if is_paused or is_stuck else _("Analysing: {done} of {count}")
        write("review-state", self._queue.trouble or text.format(done=bar.value, count=bar.max))
        write("review-toggle", _("Continue") if is_paused else _("Stop"))
        if review.is_complete and not strip.hidden:
            write("review-spoken", _("The review is complete."))
            if strip.matches(":focus-within"):
                element("review-title").focus()
        strip.hidden = review.is_complete
