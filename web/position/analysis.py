"""The analysis beside the editor, which follows each change."""

import asyncio
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from game.coach.position import Analyse, Analysis
from game.formats.links.position import require_in_play
from game.i18n import _
from game.rules import GameError, Play, Roll
from game.ui.analysis.diagrams import reply_diagram
from game.ui.board.scene import Scene
from game.ui.position.panel import analysis_panel, headline, rolls_table
from game.ui.position.scores import has_scores
from game.ui.position.setup import BOTTOM, Setup, would_unrate
from web.position.rollout import RolloutView
from web.position.scores import ScoresView
from web.shell.app import App
from web.shell.dom import element, fill, listen, on_click, update, write
from web.worker import client as worker

SETTLING_SECONDS = 0.15  # A search cannot be broken off, so none starts between two quick taps.


class AnalysisView:
    def __init__(self, app: App, redraw: Callable[[], None], change: Callable[[Setup], None]) -> None:
        self.play: Play | None = None  # The one to draw on the board.
        self.reply: Scene | None = None  # Shown in the place of the position, until anything is tapped.
        self._app, self._redraw, self._change = app, redraw, change
        self._setup: Setup | None = None
        self._analysis: Analysis | None = None
        self._task: asyncio.Task[None] | None = None
        self._rollout, self._scores = RolloutView(), ScoresView(change)
        listen(element("position-verdict"), "click", self._pick_play)
        listen(element("position-rolls"), "click", self._pick_roll)
        on_click("position-analyse", self._analyse_anyway)
        on_click("position-deeper", self._look_deeper)

    def follow(self, setup: Setup) -> None:
        if setup == self._setup:
            return
        self.stop()
        self._setup = setup
        try:
            require_in_play(setup.situation)
        except GameError:
            self._say(_("There is nothing to analyse: the game in this position is over. Add some checkers."))
            return
        if would_unrate(self._app.matches.local, setup):
            self._say(_("This is the game that you are playing. Analysing it makes the match unrated."), ask=True)
        else:
            self._say(_("Thinking…"), busy=True)
            self._task = asyncio.create_task(self._analyse(setup))

    def withhold(self) -> None:
        self.stop()
        self._say("")

    def stop(self) -> None:
        if self._setup is None:
            return
        if self._task:
            self._task.cancel()
        self._setup = self._analysis = self.play = self.reply = None
        self._rollout.offer(None)
        self._scores.follow(None)

    def _analyse_anyway(self) -> None:
        if setup := self._setup:
            if (session := self._app.matches.local) and would_unrate(session, setup):
                session.driver.assisted = True
                self._app.matches.keep()
            self.stop()
            self.follow(setup)

    def _look_deeper(self) -> None:
        if self._setup and self._task and self._task.done():
            update("position-analysis", ariaBusy="true")
            self._task = asyncio.create_task(self._analyse(self._setup, deepest=True))

    async def _analyse(self, setup: Setup, *, deepest: bool = False) -> None:
        update("position-deeper", disabled=True)
        write("position-depth", _("Looking deeper…") if deepest else "")
        await asyncio.sleep(SETTLING_SECONDS)
        try:
            analysis = await worker.run(Analyse(setup.question, deepest), self._show)
        except (worker.Unavailable, GameError) as error:
            self._say(str(error), ask=True)
        else:
            update("position-analysis", ariaBusy="false")
            update("position-deeper", disabled=False, hidden=deepest)
            write("position-depth", _("The deepest analysis.") if deepest else "")
            self._rollout.offer(analysis)
            self._scores.follow(setup)

    def _say(self, text: str, *, ask: bool = False, busy: bool = False) -> None:
        """While it is busy the last figures stay, faded, so that nothing below them jumps."""
        write("position-headline", text)
        update("position-analyse", hidden=not ask)
        update("position-analysis", ariaBusy="true" if busy else "false", inert=busy)
        if not busy:
            update("position-analysis", hidden=True)

    def _show(self, analysis: Analysis) -> None:
        if self._setup is None or analysis.verdict.decision != self._setup.question:
            return
        self._analysis, self.play, self.reply = analysis, analysis.verdict.best, None
        write("position-headline", headline(analysis))
        fill("position-verdict", analysis_panel(analysis))
        fill("position-rolls", rolls_table(analysis) if analysis.rolls else Markup())
        update("position-rolls-part", hidden=not analysis.rolls)
        update("position-scores-part", hidden=not has_scores(self._setup))
        update("position-analysis", hidden=False, inert=False)
        self._redraw()

    def _pick_play(self, event: Any) -> None:
        line = event.target.closest("tr")
        if self._analysis and event.target.closest(".reply"):
            self.show_reply(None if self.reply else reply_diagram(self._analysis.verdict, BOTTOM))
        elif self._analysis and (radio := line and line.querySelector("input")):
            radio.checked = True
            self.play = self._analysis.plays[int(radio.value)].play
            self.show_reply(None)

    def show_reply(self, reply: Scene | None) -> None:
        self.reply = reply
        for button in element("position-verdict").querySelectorAll(".reply"):
            button.ariaPressed = "true" if reply else "false"
        if reply:  # On a phone the board is far above.
            element("position-frame").scrollIntoView(block="nearest")
        self._redraw()

    def _pick_roll(self, event: Any) -> None:
        line = event.target.closest("tr")
        if (button := line and line.querySelector("button")) and (setup := self._setup):
            self._change(setup.taken().with_dice(Roll(*map(int, button.value))))
            element("position-headline").focus()
