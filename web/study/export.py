"""A match out as a file, in a format of the player's choice."""

from collections.abc import Callable
from typing import Any

from game.coach.review import Subject
from game.formats.mat import write_mat
from game.formats.match_files.transcript import can_export
from game.formats.record import Record, write_record
from game.formats.sgf import write_sgf
from game.i18n import _
from game.rules import GameError
from game.ui.study.match_list import subject_title
from web.shell.dom import element, listen, write
from web.study import downloads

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
    downloads.save("match", suffix, WRITERS[suffix](subject.record._replace(players=subject.names)))
