"""The screen for writing down a real match. The sheet is stored after every entry."""

import asyncio
import time
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js

from game.formats.saved.storage import PREFIX
from game.i18n import _
from game.online.seats import Seats
from game.rules import GameError, Terms
from game.table import Phase
from game.ui.analysis import access
from game.ui.analysis.figures import terms_text
from game.ui.session.draft import Draft
from game.ui.transcribe import view
from game.ui.transcribe.sheet import KEY, VERSION, Entry, Heading, Kind, Sheet
from game.ui.transcribe.writer import RankPlays, Writer
from web.board import Board
from web.shell import dialogs
from web.shell.app import App
from web.shell.dom import element, fill, listen, on_button, on_click, start, update, write
from web.worker import client as worker

SCREEN = "transcribe"
USUAL_TERMS = Terms(7, cube=True, koks=True)
ARROWS = {"ArrowDown": 1, "ArrowUp": -1}


def install(app: App) -> None:
    app.hooks.places[SCREEN] = SheetScreen(app).open


class SheetScreen:
    def __init__(self, app: App) -> None:
        self._app, self._line = app, element("transcribe-line")
        self._board = Board(element("transcribe-board"), lambda gesture: gesture(self))
        self._choices: list[Entry] = []  # Those on show.
        self._entering = asyncio.Lock()  # Lines that are typed faster than plays are ranked wait their turn.
        element("transcribe-pad").innerHTML = element("dicepad").innerHTML
        on_button("transcribe-pad", lambda face: self._do(lambda writer: writer.throw(int(face))))
        on_button("transcribe-choices", lambda rank: self._do(lambda writer: writer.choose(self._choices[int(rank)])))
        on_button("transcribe-rows", lambda index: self._do(lambda writer: writer.go_to(int(index))))
        on_click("transcribe-double", lambda: self._do(lambda writer: writer.choose(Entry(Kind.DOUBLE))))
        on_click("transcribe-resign", lambda: self._do(lambda writer: writer.type("r")))
        on_click("transcribe-undo", lambda: self._do(Writer.undo))
        on_click("transcribe-delete", lambda: self._do(Writer.delete))
        on_click("transcribe-insert", lambda: self._do(lambda writer: writer.go_to(writer.cursor, inserting=True)))
        on_click("transcribe-end", lambda: self._do(lambda writer: writer.go_to(writer.sheet.fitting)))
        on_click("transcribe-terms", self._choose_terms)
        on_click("transcribe-save", self._save)
        on_click("transcribe-new", self._start_another)
        listen(element("transcribe-game"), "change", lambda event: self._draw_rows(int(event.target.value)))
        listen(element("transcribe-names"), "input", self._rename)
        listen(element("transcribe-form"), "submit", self._enter)
        listen(self._line, "input", lambda _event: self._follow_line())
        listen(js.document, "keydown", self._key)
        listen(js.window, "storage", lambda event: self._load() if event.key == PREFIX + KEY else None)  # Other tabs.
        self._load()

    def open(self, _address: str) -> None:
        self._app.show(SCREEN)
        self._draw()

    def tap(self, place: int | None) -> None:
        self._move(lambda draft, point: "" if point is None else draft.tap(point), place)

    def lift(self, place: int) -> None:
        self._move(lambda draft, point: draft.lift(point or 0), place)

    def drop(self, place: int | None) -> None:
        self._move(Draft.drop, place)

    def _move(self, gesture: Callable[[Draft, int | None], str], place: int | None) -> None:
        self._do(lambda writer: (refusal := writer.move(gesture, place)) and self._app.say(refusal))

    def _load(self) -> None:
        self._show_sheet(self._app.storage.load(KEY, VERSION, Sheet.from_json) or Sheet(USUAL_TERMS))

    def _show_sheet(self, sheet: Sheet) -> None:
        self._writer, self._stored = Writer(sheet), sheet.entries
        if not sheet.entries:
            sheet.heading = sheet.heading._replace(date=time.strftime("%Y-%m-%d"))
        for field in element("transcribe-names").querySelectorAll("input"):
            field.value = getattr(sheet.heading, field.name)
        element("transcribe-heading").open = not sheet.entries
        self._line.value = self._writer.line
        self._draw()

    def _do(self, act: Callable[[Writer], object], *, keep_line: bool = False) -> None:
        act(self._writer)
        if keep_line and self._line.value:
            self._writer.type(self._line.value)
        if self._writer.roll or self._stored != self._writer.sheet.entries:
            element("transcribe-heading").open = False
        if self._stored != self._writer.sheet.entries:
            self._keep()
        self._line.value = self._writer.line
        self._draw()

    def _keep(self) -> None:
        self._stored = self._writer.sheet.entries
        failure = _("This browser cannot store the sheet. Save it before you leave.")
        write("transcribe-error", "" if self._app.storage.save(KEY, self._writer.sheet.to_json()) else failure)

    def _follow_line(self) -> None:
        if not self._entering.locked():
            self._do(lambda writer: writer.type(self._line.value))

    def _key(self, event: Any) -> None:
        """Wherever the focus is, but for another field, a die goes to the line."""
        key, field = getattr(event, "key", ""), event.target.closest("input, select, dialog")
        if self._app.screens.shown != SCREEN or (field and field != self._line) or event.ctrlKey or event.metaKey:
            return
        if key in ARROWS and field:
            event.preventDefault()
            self._do(lambda writer: writer.step(ARROWS[key]))
        elif len(key) == 1 and key.lower() in "123456dtpr":
            self._line.focus(preventScroll=True)
            if not field and self._writer.is_correcting:
                self._line.select()  # New dice take the place of the old.

    async def _enter(self, event: Any) -> None:
        event.preventDefault()
        line, self._line.value = self._line.value, ""
        async with self._entering:
            if line != self._writer.line:
                self._writer.type(line)
            was_seen = await self._rank()
            if was_seen and (entry := self._writer.highlighted(self._writer.choices())):
                self._do(lambda writer: writer.choose(entry), keep_line=True)
            else:
                self._do(lambda writer: None)

    async def _rank(self) -> bool:
        """Without the computer the plays come in the rules' order. False if that order is new to the player."""
        if not (situation := self._writer.to_rank):
            return True
        writer = self._writer
        with suppress(worker.Unavailable):
            if not access.bars(situation.position, self._app.session, Seats(self._app.storage, time.time)):
                writer.ranked[situation] = await worker.run(RankPlays(situation))
                return True
        writer.ranked[situation] = []
        return False

    async def _draw_ranked(self) -> None:
        await self._rank()
        if not self._writer.to_rank:
            self._draw()

    def _rename(self, event: Any) -> None:
        self._writer.sheet.heading = self._writer.sheet.heading._replace(**{event.target.name: event.target.value})
        self._keep()
        self._draw()

    async def _choose_terms(self) -> None:
        if terms := await self._app.choose_terms(self._writer.sheet.terms):
            try:
                self._show_sheet(self._writer.sheet.with_terms(terms))
                self._keep()
            except GameError as refusal:
                self._app.say(str(refusal))

    async def _start_another(self) -> None:
        sheet, title = self._writer.sheet, _("Start another match?")
        text = _("This sheet will be cleared. A match that you have saved stays in your library.")
        is_sure = not sheet.entries or await dialogs.confirm(title, text, _("Start another"), "danger")
        if is_sure and sheet is self._writer.sheet:  # Another tab may have written on meanwhile.
            self._show_sheet(Sheet(sheet.terms, heading=Heading(title=sheet.heading.title)))
            self._keep()

    async def _save(self) -> None:
        update("transcribe-save", disabled=True)
        write("transcribe-error", "")
        try:
            sheet = self._writer.sheet
            record = sheet.record()
            if await self._app.features.require("study") and self._app.hooks.add_to_library:
                address, saved_as = await self._app.hooks.add_to_library(record, sheet.heading.saved_as)
                sheet.heading = sheet.heading._replace(saved_as=saved_as)
                self._keep()
                if self._app.screens.shown == SCREEN:
                    self._app.go(address)
        except (GameError, worker.Unavailable) as error:
            write("transcribe-error", _("The match was not saved: {cause}.").format(cause=str(error).rstrip(".")))
        finally:
            self._draw()

    def _draw(self) -> None:
        writer, sheet = self._writer, self._writer.sheet
        if writer.to_rank:  # A list that is then put in order would move under the finger.
            start(self._draw_ranked())
        self._choices = [] if writer.to_rank else writer.choices()
        highlighted, is_at_end = writer.highlighted(self._choices), writer.cursor == len(sheet.entries)
        self._board.draw(view.scene(writer, highlighted), travel=0)
        write("transcribe-summary", f"{sheet.name(0)} \N{EN DASH} {sheet.name(1)} · {terms_text(sheet.terms)}")
        for die in element("transcribe-pad").children:
            die.classList.toggle("first", die.value == writer.line)
        fill("transcribe-prompt", view.prompt(writer))
        fill("transcribe-choices", view.choice_list(writer, self._choices, highlighted))
        _scroll_to_current(element("transcribe-choices"), otherwise=0)
        before = sheet.states[writer.cursor]
        update("transcribe-pad", disabled=before.phase in (Phase.DOUBLED, Phase.MATCH_OVER))
        update("transcribe-double", disabled=not before.may_double)
        update("transcribe-misfit", hidden=sheet.fitting == len(sheet.entries))
        update("transcribe-corrections", hidden=is_at_end)
        update("transcribe-end", hidden=writer.cursor == sheet.fitting)
        update("transcribe-delete", disabled=not writer.is_correcting)
        update("transcribe-save", disabled=not sheet.entries)
        update("transcribe-game", innerHTML=view.game_options(sheet))
        self._draw_rows(bisect_right(view.game_starts(sheet), writer.cursor) - 1)

    def _draw_rows(self, game: int) -> None:
        element("transcribe-game").value = game
        update("transcribe-rows", innerHTML=view.game_rows(self._writer, game))
        _scroll_to_current(element("transcribe-rows"), otherwise=element("transcribe-rows").scrollHeight)


def _scroll_to_current(box: Any, otherwise: float) -> None:
    """Within its box alone: `scrollIntoView` would move the page too."""
    found = box.querySelector("[aria-current]")
    box.scrollTop = found.offsetTop - (box.clientHeight - found.offsetHeight) / 2 if found else otherwise
