"""The coach's part of the card at the end of a game."""

from collections.abc import Callable
from typing import Any

from game.history.entry import match_id
from game.history.milestones import milestones
from game.i18n import _
from game.ui.shell.markup import joined, tag
from game.ui.study import game_report
from game.ui.study.open_library import OpenLibrary
from game.ui.study.progress_panel import milestone_names
from game.ui.study.rounds import Round
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, is_news, listen, update
from web.study.live import PageReview


class ResultCard:
    def __init__(self, app: App, live: PageReview, library: OpenLibrary, drill: Callable[[Round], None]) -> None:
        self._app, self._live, self._library, self._drill = app, live, library, drill
        self._changes = 0  # To the library.
        library.listeners.append(self._note_change)
        live.on_progress = self.draw
        listen(element("result-coach"), "click", self._retry)

    def draw(self) -> None:
        session, live = self._app.session, self._live
        if session is None or session.match.state.actor is not None or len(session.driver.seats) != 1:
            return
        is_ready = live.judged is session.match
        if not is_news("result-coach", "drawn", (session.match, is_ready, live.trouble, self._changes)):
            return
        if not is_ready:
            update("result-coach", innerHTML=tag("p.note", live.trouble or _("Looking back at the game…")))
            return
        seat, verdicts = session.driver.seats[0], live.verdicts
        reached = {} if session.is_running else milestones(self._library.held)
        this_match = match_id(session.driver.record) if reached else ""
        names = [name for key, name in milestone_names().items() if reached.get(key) == this_match]
        parts = (
            tag("p.milestone", " · ".join(names)) if names else "",
            tag("p", game_report.summary(verdicts, seat, ("", ""))),
            game_report.picture(verdicts, seat),
            game_report.highlights(verdicts, seat, "table"),
        )
        update("result-coach", innerHTML=joined(parts))

    def _note_change(self) -> None:
        self._changes += 1
        self.draw()

    def _retry(self, event: Any) -> None:
        if event.target.matches(".retry") and (session := self._app.session):
            self._drill(game_report.mistakes_round(self._live.verdicts, session.driver.seats[0], places.current()))
