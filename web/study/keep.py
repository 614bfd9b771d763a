"""The sheet that stars a position, with its tags and its note."""

import time
from typing import Any

from game.coach import Kind
from game.coach.puzzles import Puzzle
from game.history.kept_position import KeptPosition
from game.history.store import StorageError
from game.i18n import _
from game.rules import GameError, Situation
from game.ui.study.open_library import OpenLibrary
from game.ui.study.position_list import keep_label
from web.shell import dialogs
from web.shell.app import App
from web.shell.dom import element, listen, on_click, write


class KeepSheet:
    _puzzle: Puzzle
    _shown: KeptPosition | None  # What the fields were filled from.

    def __init__(self, app: App, library: OpenLibrary) -> None:
        self._app, self._library, self._dialog = app, library, element("keep")
        listen(element("keep-form"), "submit", self._save)
        on_click("keep-remove", self._remove)
        on_click("keep-cancel", self._close)
        self._drafted: Puzzle | None = None  # What was typed for it stays, if Back has closed the sheet.
        listen(element("keep-form"), "input", lambda _event: setattr(self, "_drafted", self._puzzle))

    async def show(self, puzzle: Puzzle) -> None:
        library = await self._library.read()
        if library.storage.is_unread:  # It may have a note that cannot be seen, and would be written over.
            self._app.say(_("This browser's storage is blocked or full, so it was not saved."))
            return
        self._puzzle, kept = puzzle.as_kept, library.kept_position(puzzle)
        if self._puzzle != self._drafted:
            self._shown = kept
            self._drafted, typed = None, (", ".join(kept.tags), kept.note) if kept else ("", "")
            element("keep-tags").value, element("keep-note").value = typed
        element("keep-remove").hidden = kept is None
        write("keep-error", "")
        self._dialog.showModal()

    async def show_position(self, situation: Situation, is_doubled: bool) -> None:
        await self.show(_asked_by(situation, is_doubled))

    async def mark_position(self, situation: Situation, is_doubled: bool) -> None:
        await self._library.read()
        self.mark("position", _asked_by(situation, is_doubled))

    def mark(self, screen: str, puzzle: Puzzle) -> None:
        """Shows on a screen's star whether the position is kept, and shows its note."""
        star, kept = element(f"{screen}-keep"), self._library.held.kept_position(puzzle)
        star.toggleAttribute("data-kept", bool(kept))
        star.ariaLabel = star.title = keep_label(is_kept=bool(kept))
        write(f"{screen}-note", kept.note if kept else "")

    async def _save(self, event: Any) -> None:
        event.preventDefault()
        puzzle, tags, note = self._puzzle, element("keep-tags").value, element("keep-note").value
        try:
            async with self._library.change() as library:
                kept = library.kept_position(puzzle)
                edited = (kept or KeptPosition(puzzle.to_json())).edited(tags, note, time.time())
                # Another tab may have written to it meanwhile.
                self._shown = edited.joined_to(kept) if kept and kept != self._shown else edited
                await library.keep_position(self._shown)
            self._library.require_saved()
        except GameError as error:
            write("keep-error", str(error))
        else:
            self._close()
            self._app.say(_("Kept in Study, under Positions."))

    def _close(self) -> None:
        self._drafted = None
        self._dialog.close()

    async def _remove(self) -> None:
        puzzle, question = self._puzzle, (_("Delete this position?"), _("Its tags and its note go with it."))
        has_words = element("keep-tags").value or element("keep-note").value
        if has_words and not await dialogs.confirm(*question, _("Yes, delete"), "danger"):
            return
        try:
            async with self._library.change() as library:
                await library.drop_position(puzzle.id)
            self._close()
        except StorageError as error:
            write("keep-error", str(error))


def _asked_by(situation: Situation, is_doubled: bool) -> Puzzle:
    return Puzzle(Kind.PLAY if situation.roll else Kind.TAKE if is_doubled else Kind.DOUBLE, situation)
