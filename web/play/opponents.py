"""The computer's characters: the choice of one, the player's record against each, and whom to play next."""

from collections.abc import Mapping

from markupsafe import Markup

from game.ui.session.view import View
from game.ui.shell.characters import CHARACTERS, Suggestion, record_line, short_record, suggestions
from game.ui.shell.markup import joined, tag
from web.shell.app import App
from web.shell.dom import element, is_news, on_button, update


class Opponents:
    def __init__(self, app: App) -> None:
        self._app = app
        self._results: Mapping[str, str] = {}
        on_button("suggestions", self._follow)

    def show(self, view: View) -> None:
        if view.phase != "wait":  # Or the record would tell of the end while the last move is still being shown.
            self._results = self._app.hooks.results()
        results, level = self._results, view.them.face
        for each in CHARACTERS:
            update(f"record-{each}", textContent=record_line(results.get(each, "")))
        if is_news("them", "face", level):
            element("them").dataset.face = element("result").dataset.face = level
        against = results.get(level, "")
        update("their-record", textContent=short_record(against), ariaLabel=record_line(against), hidden=not against)
        is_over = level and view.phase == "match-over"
        offers = suggestions(level, against, has_won=view.cheer == "match") if is_over else []
        update("suggestions", innerHTML=joined(map(_button, offers)))

    async def _follow(self, level: str) -> None:
        if level:
            await self._app.new_match.against_computer(level=level)
        else:
            self._app.go("learn")


def _button(offer: Suggestion) -> Markup:
    face = tag("span.face") if offer.level else ""
    return tag("button", face, offer.label, value=offer.level, data_face=offer.level)
