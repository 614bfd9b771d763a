"""The Position sheet: an ID in, and IDs and a link out."""

from typing import Any

import js
from markupsafe import Markup

from game.formats.errors import FormatError
from game.formats.gnu_id import write_gnu_id
from game.formats.xgid import write_xgid
from game.i18n import _
from game.rules import GameError, Situation
from game.ui.board import picture
from game.ui.markup import joined, tag
from web.shell import transfer
from web.shell.app import App
from web.shell.dom import close_all, element, fill, listen, on_click, write
from web.study import positions
from web.study.access import open_question, question
from web.study.advice import Advice
from web.study.diagrams import diagram


class PositionSheet:
    def __init__(self, app: App, advice: Advice) -> None:
        self._app = app
        self._advice = advice
        self._situation: Situation | None = None
        self._pasted = element("position-text")
        self._game = element("position-game")
        fill("position-game", joined(tag("option", positions.game_name(key), value=key) for key in positions.GAMES))
        listen(self._pasted, "input", lambda _event: self._read())
        listen(self._pasted, "focus", lambda _event: self._pasted.select())
        listen(self._game, "change", lambda _event: self._read())
        listen(element("position-out"), "click", self._copy)
        on_click("position-share", lambda: transfer.share(element("position-link").value))
        on_click("position-analyse", self._analyse)
        on_click("position-play", self._play_on)
        element("position-share").hidden = not transfer.can_share()

    def show(self, situation: Situation) -> None:
        self._pasted.value = write_xgid(situation)
        self._draw(situation)
        element("position").showModal()

    def show_link(self, fragment: str) -> None:
        try:
            self.show(positions.read_pasted(fragment))
        except GameError:
            self._pasted.value = fragment
            self._read()
            element("position").showModal()

    def _read(self) -> None:
        if not self._pasted.value.strip():
            self._draw(None)
            return
        try:
            self._draw(positions.read_pasted(self._pasted.value, self._game.value))
        except GameError as error:
            self._draw(None, _("This position cannot be read: {cause}.").format(cause=error))

    def _draw(self, situation: Situation | None, error: str = "") -> None:
        self._situation = situation
        write("position-error", error)
        write("position-copied", "")
        element("position-out").hidden = situation is None
        element("position-analyse").disabled = element("position-play").disabled = situation is None
        fill("position-picture", picture(diagram(question(situation), 0)) if situation else Markup())
        write("position-setting", positions.describe(situation) if situation else "")
        if situation:
            self._game.value = positions.game_of(situation.terms)
            self._draw_ids(situation)

    def _draw_ids(self, situation: Situation) -> None:
        element("position-xgid").value = write_xgid(situation)
        element("position-link").value = js.location.href.partition("#")[0] + "#" + positions.write_fragment(situation)
        try:
            element("position-gnu").value = write_gnu_id(situation)
        except FormatError:
            element("position-gnu").value = ""
        element("position-copy-gnu").disabled = not element("position-gnu").value

    async def _copy(self, event: Any) -> None:
        if field := event.target.getAttribute("data-copies"):
            is_copied = await transfer.copy(element(field))
            write("position-copied", _("Copied.") if is_copied else _("It is selected: copy it by hand."))

    async def _analyse(self) -> None:
        if situation := self._situation:
            due = open_question(self._app.session)
            if due and due.situation.position in (situation.position, situation.position.flipped()):
                self._app.mark_assisted()
            await self._advice.show(_("Analysis"), question(situation), _("On roll"), live=False)

    async def _play_on(self) -> None:
        try:
            if self._situation and await self._app.play_from(self._situation):
                close_all()
        except GameError as error:
            write("position-error", _("No game can start here: {cause}.").format(cause=error))
