"""The Match files sheet: a match out as a file, and a file in for review."""

from collections.abc import Callable
from typing import Any

from game.coach.review import Subject
from game.formats.files import ReadMatch
from game.formats.mat import write_mat
from game.formats.record import Record, write_record
from game.formats.sgf import write_sgf
from game.formats.transcript import can_export
from game.i18n import _
from game.rules import GameError
from web.shell import transfer
from web.shell.dom import element, listen, write
from web.study.figures import subject_title
from web.study.uploads import file_name, on_file, read_file, unreadable
from web.worker import client as worker

WRITERS: dict[str, Callable[[Record], str]] = {".mat": write_mat, ".sgf": write_sgf, ".json": write_record}


class FilesSheet:
    def __init__(self, review: Callable[[Subject], bool]) -> None:
        self._dialog = element("files")
        self._review = review
        self._subject: Subject | None = None
        listen(element("files-export"), "click", self._export)
        on_file("files-choose", "files-picker", self.take_in)

    def show(self, subject: Subject | None) -> None:
        self._subject = subject
        is_standard = subject is not None and can_export(subject.record.match.terms)
        write("files-error", "")
        write("files-match", subject_title(subject) if subject else _("There is no match to export yet."))
        element("files-export").hidden = subject is None
        element("files-unfit").hidden = is_standard
        element("files-mat").disabled = element("files-sgf").disabled = not is_standard
        self._dialog.showModal()

    async def take_in(self, file: Any) -> None:
        write("files-error", "")
        write("files-reading", _("Reading {file}…").format(file=file.name))
        try:
            data = await read_file(file)
            record = await worker.run(ReadMatch(data))
        except GameError as error:
            write("files-error", unreadable(file, error))
        except worker.Unavailable as error:
            write("files-error", str(error))
        else:
            self._open(Subject.from_file(record))
        finally:
            write("files-reading", "")

    def _open(self, subject: Subject) -> None:
        if not self._dialog.open:  # The player has given up waiting.
            return
        self._dialog.close()
        if not self._review(subject):
            self.show(self._subject)
            write("files-error", _("No move was made, so there is nothing to review."))

    def _export(self, event: Any) -> None:
        button = event.target.closest("button")
        if button and self._subject:
            try:
                save_match(self._subject, button.value)
            except GameError as error:
                write("files-error", _("This match cannot be exported: {cause}.").format(cause=error))


def save_match(subject: Subject, suffix: str) -> None:
    transfer.save_file(file_name("sheshbesh-match", suffix), WRITERS[suffix](subject.record))
