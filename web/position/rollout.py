"""The rollout panel, and the workers that play its trials."""

import asyncio
from itertools import chain
from typing import Any

import js
from markupsafe import Markup
from pyodide.ffi import JsException

from game.ai.rollout import QUICK_TURNS, Rollout, RolloutTally, Trial
from game.ai.rollout_job import Trials, batches_of
from game.coach.position import Analysis
from game.i18n import _
from game.ui.position.panel import play_choices, rollout_status, rollout_table
from web.shell.dom import element, fill, listen, update, write
from web.worker import client as worker

MOST_WORKERS = 2  # Each takes up to 100 MB, and a phone kills a tab that is greedy.
DRAW_SECONDS = 0.25


class RolloutView:
    def __init__(self) -> None:
        self._analysis: Analysis | None = None
        self._task: asyncio.Task[None] | None = None
        listen(element("rollout"), "submit", self._start_or_stop)

    def offer(self, analysis: Analysis | None) -> None:
        """A rollout is of one position, so another ends it."""
        if self._task:
            self._task.cancel()
        self._analysis, self._task = analysis, None
        update("rollout", hidden=analysis is None)
        if analysis:
            fill("rollout-plays", play_choices(analysis))
            fill("rollout-result", Markup())
            self._show_state("", running=False)

    def _start_or_stop(self, event: Any) -> None:
        event.preventDefault()
        if self._task and not self._task.done():
            self._task.cancel()
        elif self._analysis:
            form = element("rollout")
            ticked = form.querySelectorAll("[name=rolled]:checked")
            plays = tuple(self._analysis.plays[int(box.value)].play for box in ticked)
            if self._analysis.plays and not plays:
                write("rollout-status", _("Tick the plays to roll out."))
                return
            turns = QUICK_TURNS if form.elements.namedItem("depth").value == "quick" else None
            seed = int(float(element("rollout-seed").value or 0))
            rollout = Rollout(self._analysis.verdict.decision.situation, plays, seed, turns)
            self._task = asyncio.create_task(self._run(RolloutTally(rollout), self._analysis))

    async def _run(self, tally: RolloutTally, analysis: Analysis) -> None:
        fill("rollout-result", Markup())
        self._show_state(_("Starting…"), running=True)
        playing, failure = asyncio.ensure_future(play_on_all_cores(tally)), ""
        try:
            while not playing.done():
                await asyncio.wait([playing], timeout=DRAW_SECONDS)
                if tally.trials:
                    self._draw(tally, analysis, running=True)
            playing.result()
        except worker.Unavailable as error:
            failure = str(error)
        finally:
            playing.cancel()
            if analysis is self._analysis:
                self._draw(tally, analysis, running=False, failure=failure)

    def _draw(self, tally: RolloutTally, analysis: Analysis, *, running: bool, failure: str = "") -> None:
        if tally.trials:
            fill("rollout-result", rollout_table(tally, analysis.verdict.decision))
        self._show_state(failure or rollout_status(tally, analysis.verdict.decision, running=running), running=running)

    def _show_state(self, status: str, *, running: bool) -> None:
        write("rollout-status", status)
        update("rollout-status", ariaLive="off" if running else "polite")
        update("rollout-start", textContent=_("Stop") if running else _("Roll out"))
        update("rollout-choices", disabled=running)


async def play_on_all_cores(tally: RolloutTally, cores: int | None = None) -> None:
    """The page's own worker starts at once. The others live only as long as the rollout, and may fail."""
    batches, finished = batches_of(tally.rollout), asyncio.Future[None]()

    def count(played: dict[int, Trial]) -> None:
        tally.add(played)
        if tally.is_done and not finished.done():
            finished.set_result(None)

    async def lead() -> None:
        for batch in batches:
            await worker.run(batch, count)

    async def help_out(helper: worker.Worker) -> None:
        """It takes no trials until it has loaded, since the count would have to wait for them."""
        for batch in chain([Trials(tally.rollout, range(0))], batches):
            try:
                await helper.run(batch, count)
            except (ConnectionError, JsException):
                await worker.run(batch, count)
                return

    helpers = [worker.Worker() for _core in range((cores or _cores()) - 1)]
    tasks = [asyncio.ensure_future(each) for each in (lead(), *map(help_out, helpers))]
    try:
        for ending in asyncio.as_completed([finished, *tasks]):
            await ending
            if tally.is_done:
                break
    finally:
        for task in tasks:
            task.cancel()
        for helper in helpers:
            helper.stop("The rollout is over")


def _cores() -> int:
    cores, gigabytes = getattr(js.navigator, "hardwareConcurrency", 1), getattr(js.navigator, "deviceMemory", 4)
    return max(1, int(min(cores, gigabytes, MOST_WORKERS)))
