"""The review's screen: in plain words or with all the figures. It fills in as one decision after another is judged."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from game.ai.levels import ENGINE
from game.coach import Kind
from game.coach.puzzles import Puzzle
from game.coach.review import Review, Subject
from game.formats.links.position import position_address
from game.history.entry import LibraryEntry, match_id
from game.i18n import _
from game.online.seats import Seats
from game.rules import GameError
from game.ui.analysis.access import bars_position, subject_on_screen
from game.ui.study import comments, game_report
from game.ui.study import review_panels as panels
from game.ui.study.match_list import review_address, subject_title
from game.ui.study.review_queue import ReviewQueue, Work
from game.ui.study.rounds import Round
from web.board import Board
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, enable, fill, is_news, listen, on_button, on_click, update, write
from web.shell.verdict_view import VerdictView
from web.study.keep import KeepSheet
from web.worker import client as worker

TABLE = "table"  # In an address, the match on the table.
REDRAW_SECONDS = 0.7  # Between drawings of the graph and the figures, while verdicts pour in.
KEYS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}


class ReviewScreen:
    review: Review

    def __init__(self, app: App, queue: ReviewQueue, keep: KeepSheet, drill: Callable[[Round], None]) -> None:
        self._app, self._queue, self._keep, self._drill = app, queue, keep, drill
        self._screen, self._moves = element("review"), element("review-moves")
        self._verdict_view = VerdictView(Board(element("review-board")), "review-verdict")
        self._work: Work | None = None
        self._id = ""
        self._listed_game = 0
        self._drawn_at = 0.0
        self._is_plain = True
        queue.in_view = lambda: self._work if app.screens.shown == "review" else None
        queue.listeners.append(self._follow_queue)
        queue.library.listeners.append(lambda: self._mark_star() if queue.in_view() else None)
        buttons = self._screen.querySelectorAll("[data-step]")
        self._steps = {each.id: (int(each.dataset.step), each.dataset.to) for each in buttons}
        for name, step in self._steps.items():
            on_click(name, partial(self._step, *step))
        on_click("review-toggle", self._stop_or_continue)
        on_click("review-keep", lambda: keep.show(Puzzle.of(self.review.decision)))
        on_click("review-deeper", lambda: self._deepen([self.review.index]))
        on_click("review-deeper-all", lambda: self._deepen(self.review.close_ones()))
        on_click("review-again", self._review_again)
        on_click("review-show-figures", lambda: self._choose_view(is_plain=False))
        on_click("review-hide-figures", lambda: self._choose_view(is_plain=True))
        listen(self._screen, "keydown", self._press)
        on_button("review-moves", self._pick_move)
        listen(element("review-plain"), "click", self._retry)
        listen(element("review-tabs"), "change", lambda _event: self._turn_to_tab())
        listen(element("review-game"), "change", self._pick_game)
        listen(element("review-scrub"), "input", self._scrub)

    @property
    def _is_at_summary(self) -> bool:
        return bool(element("review-tab-summary").checked)

    async def show(self, entry_id: str, move: str) -> None:
        """At its summary, or at the move that the address names. A long match shows one game while the rest opens."""
        address, queue, session = places.current(), self._queue, self._app.session
        on_table = subject_on_screen(session) if session and entry_id == TABLE else None
        library = await queue.library.read()
        entry = library.entries.get(match_id(on_table.record) if on_table and not on_table.running else entry_id)
        try:
            if not (entry or on_table):
                raise GameError(_("This match is not in this browser's library."))
            is_new = entry is None or entry.id != self._id
            preview = await queue.preview(entry, on_table) if is_new else None
            if preview and (not move or move in (f"event-{each.event}" for each in preview.review.decisions)):
                self._present(preview, entry, move, address)
            else:
                self._app.say(_("Opening the match…") if entry and is_new else "")
            work = await (queue.open(entry, self._work) if entry else queue.open_subject(cast(Subject, on_table)))
            if not work.review.decisions:
                raise GameError(_("No move was made, so there is nothing to review."))
        except (GameError, worker.Unavailable) as error:
            if address == places.current():
                self._app.go("study/matches", replace=True)
                self._app.say(str(error))
            return
        if preview and self._work is preview and not self._is_at_summary:
            move = f"event-{self.review.decision.event}"
        if on_table:
            work.review.go_to_game(work.review.games[-1])
        self._present(work, entry, move, address)

    def _present(self, work: Work, entry: LibraryEntry | None, move: str, address: str) -> None:
        if address != places.current():
            return
        review, index = work.review, panels.index_at(work.review, move)
        self._work, self.review, self._id, self._listed_game = work, review, entry.id if entry else TABLE, 0
        write("review-title", _("Opening the match…") if work.is_preview else subject_title(review.subject))
        fill("review-game", panels.game_options(review))
        element("review-game").hidden = len(review.games) < 2
        element("review-cubes").hidden = not review.subject.record.match.terms.cube
        element("review-export").disabled = element("review-dice").disabled = work.is_preview
        element("review-tab-summary" if index is None else "review-tab-move").checked = True
        self._screen.dataset.viewer = review.subject.seats[0]
        self._is_plain = self._screen.classList.toggle("plain", not self._queue.library.reminder.shows_figures)
        self._app.show("review")
        self._app.say("")
        self._go(review.index if index is None else index)
        if index is not None:
            element("review-forward").focus()
        if review.is_busy:
            self._queue.resume()

    def _choose_view(self, *, is_plain: bool) -> None:
        self._is_plain, self._listed_game = self._screen.classList.toggle("plain", is_plain), 0
        self._queue.library.remind(shows_figures=not is_plain)
        self._go(self.review.index)
        element("review-title").focus()

    def _deepen(self, indices: list[int]) -> None:
        self.review.to_deepen = list(dict.fromkeys(indices + self.review.to_deepen))
        self._queue.resume()
        self._draw_progress()

    def _stop_or_continue(self) -> None:
        if self.review.to_deepen:
            self.review.to_deepen = []
            self._draw_progress()
        else:
            self._queue.toggle()

    async def _review_again(self) -> None:
        await self._queue.review_again({self._id})
        self._app.go(places.current())

    def _retry(self, event: Any) -> None:
        if event.target.matches(".retry") and (verdicts := self.review.game_verdicts()):
            self._drill(game_report.mistakes_round(verdicts, self.review.subject.own_seat, places.current()))

    def _press(self, event: Any) -> None:
        has_own_arrows = event.target.matches("select, [type=radio]")
        scrolls = event.key in ("ArrowUp", "ArrowDown") and event.target.matches(".pane")
        if event.key in KEYS and not (has_own_arrows or scrolls or event.altKey or event.metaKey or event.ctrlKey):
            event.preventDefault()
            self._step(KEYS[event.key], "mistake" if event.shiftKey else "move")
        elif event.code == "KeyC" and not (has_own_arrows or event.altKey or event.metaKey or event.ctrlKey):
            self._step(-1 if event.shiftKey else 1, "cube")

    def _step(self, direction: int, to: str) -> None:
        if (index := self._neighbour(direction, to)) is not None:
            if self._is_at_summary:
                element("review-tab-move").checked = True
            self._go(index)

    def _neighbour(self, direction: int, to: str) -> int | None:
        """The summary in plain words says nothing of the move in view, so that one is still to come."""
        return self.review.neighbour(direction, to, or_this=self._is_plain and self._is_at_summary and direction > 0)

    def _scrub(self, event: Any) -> None:
        element("review-tab-move").checked = True
        self._go(self.review.stops()[int(event.target.value) - 1])

    def _pick_move(self, index: str) -> None:
        element("review-tab-move").checked = True
        if not self._moves.offsetParent:  # The verdict has taken the list's place.
            element("review-forward").focus()
        self._go(int(index))

    def _pick_game(self, event: Any) -> None:
        self.review.go_to_game(int(event.target.value))
        if self._is_plain:
            element("review-tab-summary").checked = True
        self._go(self.review.index)

    def _turn_to_tab(self) -> None:
        self._write_address()
        self._row(self.review.index).scrollIntoView(block="center")

    def _write_address(self) -> None:
        if self._work and not self._work.is_preview:
            self._app.router.set_address(review_address(self._id, None if self._is_at_summary else self.review.index))

    def _go(self, index: int) -> None:
        self.review.index = index
        element("review-game").value = str(self.review.decision.game)
        self._draw_decision()
        self._draw_totals()
        self._write_address()
        write("review-spoken", panels.spoken(self.review))
        if not self._is_plain:
            self._draw_list()

    def _draw_list(self) -> None:
        review, had_focus = self.review, self._moves.matches(":focus-within")
        if self._listed_game != review.decision.game:
            self._listed_game, self._moves.innerHTML = review.decision.game, panels.move_list(review)
        if left := self._moves.querySelector("[aria-current]"):
            left.removeAttribute("aria-current")
            left.tabIndex = -1
        current = self._row(review.index)
        current.setAttribute("aria-current", "step")
        current.tabIndex, current.hidden = 0, False
        current.focus() if had_focus else current.scrollIntoView(block="nearest")

    def _row(self, index: int) -> Any:
        return self._moves.querySelector(f'[value="{index}"]')

    def _follow_queue(self) -> None:
        if not self._queue.in_view():
            return
        review, index = self.review, self._queue.judged
        if self._queue.work is self._work:
            if self._listed_game and (row := self._row(index)):
                row.innerHTML, row.hidden = panels.move(review, index), row.hidden and not review.mark(index)
            if index == review.index:
                self._draw_decision()
            if index == review.index or review.is_complete or time.monotonic() > self._drawn_at + REDRAW_SECONDS:
                self._draw_totals()
        elif review.is_busy:
            self._draw_totals()

    def _draw_decision(self) -> None:
        review, decision = self.review, self.review.decision
        name, viewer = review.subject.names[decision.seat], review.subject.seats[0]
        is_summary = self._is_plain and self._is_at_summary
        is_barred = not is_summary and bars_position(decision.situation.position, Seats(self._app.storage, time.time))
        update("review-barred", hidden=not is_barred)
        if is_summary or is_barred:
            self._verdict_view.show(decision._replace(play=None), None, name, viewer, made=False)
        else:
            verdict, is_own = review.verdicts.get(review.index), decision.seat == review.subject.own_seat
            self._verdict_view.show(decision, verdict, name, viewer, made=True, is_own=is_own)
        element("review-position").href = "#" + position_address(decision.situation, decision.kind == Kind.TAKE)
        element("review-pane-move").scrollTop = 0
        update("review-comments", innerHTML=comments.at_move(review))
        self._mark_star()

    def _mark_star(self) -> None:
        self._keep.mark("review", Puzzle.of(self.review.decision))

    def _draw_totals(self) -> None:
        review, scrub = self.review, element("review-scrub")
        stops, progress = review.stops(), len(review.verdicts) + len(review.deepened)
        scrub.max, scrub.value = len(stops), stops.index(review.index) + 1
        fill("review-graph", panels.graph(review))
        if self._is_plain:
            plain = panels.plain(review, self._id, at_summary=self._is_at_summary, trouble=self._queue.trouble)
            update("review-plain", innerHTML=plain)
        elif is_news("review", "totals", (review, review.subject.names, progress, review.decision.game)):
            update("review-tiles", innerHTML=panels.tiles(review))
            update("review-worst", innerHTML=panels.worst(review, self._id))
            update("review-figures", innerHTML=panels.figures(review))
            update("review-depth", textContent=panels.depth(review))
        write("review-place", panels.place(review))
        write("review-standing", panels.standing(review))
        for name, (direction, to) in self._steps.items():
            enable(name, self._neighbour(direction, to) is not None)
        self._draw_progress()
        self._drawn_at = time.monotonic()

    def _draw_progress(self) -> None:
        review, strip, bar = self.review, element("review-work"), element("review-progress")
        is_paused = self._queue.is_paused
        is_stuck = self._work is not None and self._work.entry_id in self._queue.damaged
        bar.max, bar.value = len(review.decisions), len(review.verdicts)
        text = _("Stopped at {done} of {count}") if is_paused or is_stuck else _("Analysing: {done} of {count}")
        if review.to_deepen:
            bar.max, bar.value = len(review.deepened) + len(review.to_deepen), len(review.deepened)
        write("review-state", self._queue.trouble or text.format(done=bar.value, count=bar.max))
        write("review-toggle", _("Continue") if is_paused and not review.to_deepen else _("Stop"))
        if not review.is_busy and not strip.hidden:
            write("review-spoken", _("The review is complete."))
            if strip.matches(":focus-within"):
                element("review-title").focus()
        strip.hidden = not review.is_busy
        is_old, close = review.engine < ENGINE, [] if review.is_busy or self._is_plain else review.close_ones()
        update("review-again", hidden=not is_old)
        label = _("Look deeper at the close ones: {count}").format(count=len(close))
        update("review-deeper-all", hidden=is_old or not close, textContent=label)
        update("review-deeper", hidden=not review.may_deepen(review.index))
        update("review-move-depth", textContent=panels.move_depth(review))
