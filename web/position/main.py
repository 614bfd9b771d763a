"""The Position screen. Its address is the position itself, so a reload or a shared link shows the same."""

import time
from collections.abc import Callable
from typing import Any

import js

from game.formats.errors import FormatError
from game.formats.gnu_id import write_gnu_id
from game.formats.links.position import WORD, read_position_link
from game.i18n import _
from game.online.seats import Seats
from game.rules import GameError
from game.ui.analysis import access
from game.ui.position import fields
from game.ui.position.editor import Editor, Tool
from game.ui.position.setup import Setup, setup_in_view
from game.ui.shell.markup import joined, tag
from web.board import Board
from web.position import picture
from web.position.analysis import AnalysisView
from web.shell import transfer
from web.shell.app import App
from web.shell.dom import element, enable, fill, is_news, listen, on_click, start, update, write

SCREEN = "position"


def install(app: App) -> None:
    app.hooks.places[SCREEN] = PositionScreen(app).open


class PositionScreen:
    def __init__(self, app: App) -> None:
        self._app, self._seats = app, Seats(app.storage, time.time)
        self._editor = Editor(setup_in_view(app.session, app.settings.terms))
        self._board = Board(element("position-board"), self._touch)
        self._analysis = AnalysisView(app, self._draw_board, self._change)
        self._is_first_place = f"#{SCREEN}" in js.performance.getEntriesByType("navigation")[0].name
        listen(element("position-fields"), "change", self._change_field)
        listen(element("position-tools"), "change", self._choose_tool)
        listen(element("position-paste"), "input", lambda _event: self._read_pasted())
        listen(element("position-paste"), "focus", lambda event: event.target.select())
        listen(js.document, "paste", self._paste)
        listen(element("position-ids"), "click", self._copy)
        on_click("position-back", js.history.back)
        on_click("position-undo", lambda: self._edit(self._editor.undo))
        on_click("position-start", lambda: self._change(self._editor.setup.at_the_start()))
        on_click("position-clear", lambda: self._change(self._editor.setup.cleared()))
        on_click("position-add-cube", lambda: self._change(self._editor.setup.with_cube(1)))
        on_click("position-to-paste", element("position-paste").focus)
        on_click("position-share", lambda: transfer.share(element("position-link").value))
        on_click("position-picture", self._save_picture)
        on_click("position-keep", self._keep)
        on_click("position-play", self._play_on)
        element("position-share").hidden = not transfer.can_share()
        app.hooks.changed.append(self._follow_page)

    def open(self, address: str) -> None:
        element("position-back").hidden, self._is_first_place = self._is_first_place, False
        element("position-paste").value = ""
        setup, error = setup_in_view(self._app.session, self._app.settings.terms), ""
        try:
            setup = Setup.of(link) if (link := read_position_link(address)) else setup
        except GameError as cause:
            element("position-paste").value = address.removeprefix(WORD)
            error = _("This position cannot be read: {cause}.").format(cause=cause)
        self._editor, self._editor.tool = Editor(setup), self._editor.tool
        write("position-link-error", error)
        write("position-paste-error", "")
        self._app.show(SCREEN)
        self._draw(keep_address=bool(error))

    def _follow_page(self) -> None:
        """Nothing is worked out for a screen that is not on show, nor during a match with a friend."""
        if self._app.screens.shown != SCREEN:
            self._analysis.stop()
            return
        session, setup = self._app.session, self._editor.setup
        is_barred = access.bars(setup.situation.position, session, self._seats)
        update("position-barred", hidden=not is_barred)
        update("position-body", hidden=is_barred and access.bars_everything(session, self._seats))
        update("position-keep", hidden=is_barred)
        update("position-play", disabled=is_barred)
        if is_barred:
            self._analysis.withhold()
        else:
            self._analysis.follow(setup)
            self._app.hooks.mark_position(setup.situation, setup.doubled)

    async def _keep(self) -> None:
        setup = self._editor.setup
        try:
            situation = setup.situation.checked()
        except GameError as refusal:
            self._app.say(str(refusal))
            return
        if await self._app.features.require("study"):
            start(self._app.hooks.keep_position(situation, setup.doubled))

    def _change_field(self, event: Any) -> None:
        control = event.target
        value = control.checked if control.type == "checkbox" else control.value
        self._change(fields.with_field(self._editor.setup, control.name, value))

    def _choose_tool(self, event: Any) -> None:
        self._editor.tool, self._editor.held = Tool(event.target.value), None
        self._draw_board()

    def _change(self, setup: Setup) -> None:
        self._edit(lambda: self._editor.change(setup))

    def _touch(self, gesture: Callable[[Editor], object]) -> None:
        if self._analysis.reply:  # The checkers on show are not the position's.
            self._analysis.show_reply(None)
        else:
            self._edit(lambda: gesture(self._editor))

    def _edit(self, edit: Callable[[], object]) -> None:
        try:
            edit()
        except GameError as refusal:
            self._app.say(str(refusal))
        write("position-link-error", "")
        self._draw()

    def _paste(self, event: Any) -> None:
        """Anywhere on the screen. It then shows the board, or the reason why not."""
        if self._app.screens.shown == SCREEN and not event.target.closest("input"):
            event.preventDefault()
            element("position-paste").value = event.clipboardData.getData("text")
            element("position-title" if self._read_pasted() else "position-paste").focus()
            element("position-answer").after(element("position-no-cube"))

    def _read_pasted(self) -> bool:
        text, error = element("position-paste").value, ""
        try:
            if text.strip():
                self._change(self._editor.setup.pasted(text))
                update("position-no-cube", hidden=WORD in text or not self._editor.setup.could_have_a_cube)
        except GameError as cause:
            error = _("This position cannot be read: {cause}.").format(cause=cause)
        write("position-paste-error", error)
        element("position-paste-error").after(element("position-no-cube"))  # Where the player is looking.
        return not error

    def _draw(self, *, keep_address: bool = False) -> None:
        setup = self._editor.setup
        update("position-no-cube", hidden=True)
        if not keep_address:
            self._app.router.set_address(setup.address)
        self._follow_page()
        self._draw_board()
        _draw_fields(setup)
        enable("position-undo", self._editor.can_undo)
        self._draw_ids(setup)

    def _draw_board(self) -> None:
        self._board.draw(self._analysis.reply or self._editor.scene(self._analysis.play), travel=0)

    def _draw_ids(self, setup: Setup) -> None:
        try:
            gnu_id = write_gnu_id(setup.situation, mover_on_top=bool(setup.turn), doubled=setup.doubled)
        except FormatError:
            gnu_id = ""
        update("position-xgid", value=setup.xgid)
        update("position-ids-note", hidden=not setup.has_rules_beyond_its_id)
        update("position-gnu", value=gnu_id)
        update("position-copy-gnu", disabled=not gnu_id)
        update("position-link", value=f"{js.location.href.partition('#')[0]}#{setup.address}")

    async def _copy(self, event: Any) -> None:
        if field := event.target.getAttribute("data-copies"):
            is_copied = await transfer.copy(element(field))
            self._app.say(_("Copied.") if is_copied else _("It is selected: copy it by hand."))

    async def _save_picture(self) -> None:
        if not await picture.save(self._editor.setup, element("position-xgid").value):
            self._app.say(_("This browser could not make the picture."))

    async def _play_on(self) -> None:
        try:
            await self._app.new_match.from_position(self._editor.setup.situation, doubled=self._editor.setup.doubled)
        except GameError as error:
            self._app.say(_("No game can start here: {cause}.").format(cause=error))


def _draw_fields(setup: Setup) -> None:
    for name, options in fields.options(setup).items():
        if is_news(f"position-{name}", "options", options):
            fill(f"position-{name}", joined(tag("option", text, value=value) for value, text in options.items()))
    for name, value in fields.values(setup).items():
        control = element("position-fields").elements.namedItem(name)
        if isinstance(value, bool):
            control.checked = value
        else:
            control.value = str(value)
    for name, is_offered in fields.offered(setup).items():
        update(f"position-{name}-field", hidden=not is_offered)
