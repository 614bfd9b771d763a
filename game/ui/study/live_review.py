"""Judges the game on the table while the player thinks, so that its result card is ready as it ends."""

import asyncio
from collections.abc import Callable

from game.ai.jobs import RunJob, Unavailable
from game.coach import Verdict
from game.coach.decisions import last_games_decisions
from game.coach.judge import Judge
from game.coach.review import Known
from game.table import IN_PLAY, Match
from game.ui.session.session import Session

MOST_KNOWN = 2_000  # Verdicts. The queue works out older ones again.


class LiveReview:
    def __init__(self, run: RunJob, session: Callable[[], Session | None], on_progress: Callable[[], object]) -> None:
        self.known: Known = {}
        self.judged: Match | None = None
        self.verdicts: list[Verdict] = []  # Of that match's last game.
        self.trouble = ""
        self.task: asyncio.Task[None] | None = None
        self._run, self._session, self._on_progress = run, session, on_progress

    def wake(self) -> None:
        if (self.task is None or self.task.done()) and self._wanted():
            self.task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        self.trouble = ""
        try:
            while match := self._wanted():
                await self._judge(match)
        except Unavailable as error:
            self.trouble = str(error)
        self._on_progress()

    def _wanted(self) -> Match | None:
        """A job cannot be stopped, so none starts once the player touches a checker: the computer's turn is near."""
        session = self._session()
        if session is None or session.match is self.judged or (session.is_running and not session.driver.level):
            return None
        state = session.match.state
        is_thinking = state.actor in session.driver.seats and not (session.draft and session.draft.moves)
        return session.match if is_thinking or state.phase not in IN_PLAY else None

    async def _judge(self, match: Match) -> None:
        game = last_games_decisions(match)
        for decision in game:
            if self._wanted() is not match:
                return
            if decision not in self.known:
                self.known[decision] = await self._run(Judge(decision, with_luck=True))
        self.judged, self.verdicts = match, [self.known[decision] for decision in game]
        for decision in list(self.known)[: -max(MOST_KNOWN, len(game))]:
            del self.known[decision]
