"""Files out: one match in a format of the player's choice, or progress."""

import time
from collections.abc import Callable
from typing import Any

from game.coach.review import Subject
from game.formats.mat import write_mat
from game.formats.record import Record, write_record
from game.formats.sgf import write_sgf
from game.formats.transcript import can_export
from game.history.entry import Entry
from game.i18n import _
from game.rules import GameError
from game.rules.json_fields import compact
from web.shell import transfer
from web.shell.dom import element, listen, write
from web.study.open_library import OpenLibrary
from web.study.review_panels import subject_title

WRITERS: dict[str, Callable[[Record], str]] = {".mat": write_mat, ".sgf": write_sgf, ".json": write_record}


class ExportSheet:
    _subject: Subject

    def __init__(self) -> None:
        listen(element("export-formats"), "click", self._export)

    def show(self, subject: Subject) -> None:
        self._subject = subject
        is_standard = can_export(subject.record.match.terms)
        write("export-error", "")
        write("export-match", subject_title(subject))
        element("export-unfit").hidden = is_standard
        element("export-mat").disabled = element("export-sgf").disabled = not is_standard
        element("export").showModal()

    def _export(self, event: Any) -> None:
        if button := event.target.closest("button"):
            try:
                save_match(self._subject, button.value)
            except GameError as error:
                write("export-error", _("This match cannot be exported: {cause}.").format(cause=error))


def save_match(subject: Subject, suffix: str) -> None:
    """Under the names that the player has corrected."""
    save("match", suffix, WRITERS[suffix](subject.record._replace(players=subject.names)))


async def save_progress(library: OpenLibrary, entries: list[Entry] | None = None) -> None:
    progress = await (await library.read()).export(entries)
    save("progress", ".json", compact(progress.to_json()) + "\n")


def save(what: str, suffix: str, text: str) -> None:
    transfer.save_file(f"sheshbesh-{what}-{time.strftime('%Y-%m-%d')}{suffix}", text)
