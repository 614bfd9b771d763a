"""The review's screen: it fills in as the worker judges one decision after another."""

import asyncio
from typing import Any

from game.coach.judge import Judge
from game.coach.review import Review, Subject
from game.history.store import JournalStore
from game.i18n import _
from web.board import Board
from web.shell.dom import element, enable, fill, listen, on_click, on_close, write
from web.shell.verdict_view import VerdictView
from web.study import review_panels as panels
from web.worker import client as worker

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

    def __init__(self, store: JournalStore) -> None:
        self._store = store
        self._dialog = element("review")
        self._moves = element("review-moves")
        self._verdict_view = VerdictView(Board(element("review-board")), "review-verdict")
        self._earlier: Review | None = None
        self._work: asyncio.Task[None] | None = None
        self._listed_game = 0
        for name in BUTTONS:
            listen(element(name), "click", lambda event: self._step(*BUTTONS[event.currentTarget.id]))
        on_click("review-cancel", lambda: self._stop() if self._work else self._begin())
        on_close(self._dialog, self._stop)
        listen(self._dialog, "keydown", self._press)
        listen(self._moves, "click", self._pick_move)
        listen(
            element("review-tab-moves"),
            "change",
            lambda _event: self._row(self.review.index).scrollIntoView(block="center"),
        )
        listen(element("review-game"), "change", self._pick_game)
        listen(
            element("review-scrub"), "input", lambda event: self._go(self.review.stops()[int(event.target.value) - 1])
        )

    def show(self, subject: Subject) -> bool:
        """False if no move was made in the match, so that there is nothing to show."""
        review = Review(subject, self._earlier)
        if not review.decisions:
            return False
        self._stop()
        self.review = self._earlier = review
        self._listed_game = 0
        fill("review-game", panels.game_options(review))
        element("review-game").hidden = len(review.games) < 2
        element("review-tab-move").checked = True
        self._dialog.showModal()
        self._go(review.index)
        self._begin()
        element("review-forward").focus()
        return True

    def _begin(self) -> None:
        self._work = asyncio.ensure_future(self._judge_all(self.review))
        self._draw_progress()

    def _stop(self, reason: str = "") -> None:
        if work := self._work:
            self._work = None
            work.cancel()
            self._store.change(lambda journal: journal.with_review(self.review))
            self._draw_totals()
            self._draw_progress(reason)

    async def _judge_all(self, review: Review) -> None:
        redrawing = asyncio.ensure_future(self._keep_drawing())
        try:
            while (index := review.next_to_judge()) is not None:
                review.verdicts[index] = await worker.run(Judge(review.decisions[index], with_luck=True))
                self._draw_verdict_of(index)
        except worker.Unavailable as error:
            self._stop(str(error))
        else:
            self._stop()
        finally:
            redrawing.cancel()

    async def _keep_drawing(self) -> None:
        """On its own clock, so that the worker never waits for the page."""
        while True:
            await asyncio.sleep(REDRAW_SECONDS)
            self._draw_totals()
            self._draw_progress()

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

    def _pick_move(self, event: Any) -> None:
        if button := event.target.closest("button"):
            self._go(int(button.value))

    def _pick_game(self, event: Any) -> None:
        self.review.go_to_game(int(event.target.value))
        self._go(self.review.index)

    def _go(self, index: int) -> None:
        review, had_focus = self.review, self._moves.matches(":focus-within")
        review.index = index
        if self._listed_game != review.decision.game:
            self._listed_game = review.decision.game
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
        write("review-spoken", panels.spoken(review))

    def _row(self, index: int) -> Any:
        return self._moves.querySelector(f'[value="{index}"]')

    def _draw_verdict_of(self, index: int) -> None:
        if self.review.mark(index) and (row := self._row(index)):
            row.innerHTML, row.hidden = panels.move(self.review, index), False
        if index == self.review.index:
            self._draw_decision()

    def _draw_decision(self) -> None:
        review = self.review
        name, viewer = review.subject.names[review.decision.seat], review.subject.seats[0]
        self._verdict_view.show(review.decision, review.verdicts.get(review.index), name, viewer, made=True)

    def _draw_totals(self) -> None:
        review, scrub = self.review, element("review-scrub")
        stops = review.stops()
        scrub.max, scrub.value = len(stops), stops.index(review.index) + 1
        fill("review-graph", panels.graph(review))
        fill("review-summary", panels.summary(review))
        write("review-place", panels.place(review))
        write("review-standing", panels.standing(review))
        for name, (direction, mistake) in BUTTONS.items():
            enable(name, review.neighbour(direction, mistake=mistake) is not None)

    def _draw_progress(self, reason: str = "") -> None:
        review, strip, bar = self.review, element("review-work"), element("review-progress")
        bar.max, bar.value = len(review.decisions), len(review.verdicts)
        text = _("Analysing: {done} of {count}") if self._work else _("Stopped at {done} of {count}")
        write("review-state", reason or text.format(done=len(review.verdicts), count=len(review.decisions)))
        write("review-cancel", _("Cancel") if self._work else _("Continue"))
        if review.is_complete and not strip.hidden:
            write("review-spoken", _("The review is complete."))
            if strip.matches(":focus-within"):
                element("review-forward").focus()
        strip.hidden = review.is_complete
