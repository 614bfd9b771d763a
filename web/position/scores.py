"""The grid of every score, which is worked out only while it is open."""

import asyncio
from collections.abc import Callable
from typing import Any

from game.ui.position.scores import Answer, AtEveryScore, Needs, at_score, has_scores, is_same_question, score_grid
from game.ui.position.setup import Setup
from web.shell.dom import element, listen, on_button, write
from web.worker import client as worker

DRAW_SECONDS = 0.4
CELLS_A_SECOND = 300  # A large grid is drawn less often.


class ScoresView:
    def __init__(self, change: Callable[[Setup], None]) -> None:
        self._change = change
        self._setup: Setup | None = None  # The one on the board, once it may be analysed.
        self._asked: Setup | None = None  # The one that the answers are for, at whatever score.
        self._answers: dict[Needs, Answer] = {}
        self._task: asyncio.Task[None] | None = None
        listen(element("position-scores-part"), "toggle", lambda _event: self.follow(self._setup))
        on_button("position-scores", self._pick)

    def follow(self, setup: Setup | None) -> None:
        self._setup = setup = setup if setup and has_scores(setup) else None
        if self._task:
            self._task.cancel()
        if setup and element("position-scores-part").open:
            if not (self._asked and is_same_question(self._asked, setup)):
                self._asked, self._answers = setup, {}
            self._task = asyncio.create_task(self._work(setup, self._answers))

    async def _work(self, setup: Setup, answers: dict[Needs, Answer]) -> None:
        write("position-scores-error", "")
        job = AtEveryScore(setup, {needs: each.is_searched for needs, each in answers.items()})
        running = asyncio.ensure_future(worker.run(job, answers.update))
        try:
            self._draw(setup, answers, busy=True)
            while not running.done():
                await asyncio.wait([running], timeout=max(DRAW_SECONDS, len(answers) / CELLS_A_SECOND))
                self._draw(setup, answers, busy=not running.done())
            running.result()
        except worker.Unavailable as error:
            write("position-scores-error", str(error))
        finally:
            running.cancel()

    def _draw(self, setup: Setup, answers: dict[Needs, Answer], *, busy: bool) -> None:
        """Only what differs is replaced, so that the scroll and the focus stay where they are."""
        grid, fresh = element("position-scores"), element("position-scores").cloneNode(False)
        fresh.innerHTML = score_grid(setup, answers)
        _patch(grid, fresh)
        grid.ariaBusy = "true" if busy else "false"

    def _pick(self, needs: str) -> None:
        if self._setup:
            mine, theirs = map(int, needs.split())
            self._change(at_score(self._setup, (mine, theirs)))


def _patch(old: Any, new: Any) -> None:
    if old.tagName in ("TD", "UL") or not 0 < old.childElementCount == new.childElementCount:
        old.innerHTML = new.innerHTML
        return
    for before, after in zip(old.children, new.children, strict=True):
        if not before.isEqualNode(after):
            _patch(before, after)
