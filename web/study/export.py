"""Two sheets that hand a match out: as a link or a file, and as the proof of its dice."""

from collections.abc import Callable

from game.ai.jobs import Unavailable
from game.coach.review import Review, Subject
from game.formats.links.match import match_address
from game.formats.mat import write_mat
from game.formats.match_files.conventions import suffixes_for
from game.formats.record import Record, write_record
from game.formats.sgf import write_sgf
from game.i18n import _
from game.rules import GameError
from game.ui.study import dice_panel
from game.ui.study.comments import with_ours
from game.ui.study.match_list import subject_title
from game.ui.study.review_queue import ReviewQueue
from web.shell import sharing
from web.shell.dom import element, fill, on_button, on_click, write
from web.study import downloads

WRITERS: dict[str, Callable[[Record], str]] = {".mat": write_mat, ".sgf": write_sgf, ".json": write_record}


class ExportSheet:
    _subject: Subject

    def __init__(self, queue: ReviewQueue) -> None:
        self._queue = queue
        self._review: Review | None = None
        self._is_writing = False
        on_button("export-formats", self._export)

    def show(self, subject: Subject, review: Review | None = None) -> None:
        self._subject, self._review = subject, review
        suffixes = suffixes_for(subject.record.match)
        write("export-error", "")
        write("export-state", "")
        write("export-match", subject_title(subject))
        element("export-unfit").hidden, element("export-link").hidden = ".mat" in suffixes, True
        for suffix in dict.fromkeys([*suffixes, *WRITERS]):  # The one that suits the match best comes first.
            button = element(f"export-{suffix[1:]}")
            button.disabled = suffix not in suffixes
            element("export-formats").append(button)
        element("export").showModal()

    async def _export(self, suffix: str) -> None:
        if not self._is_writing:
            self._is_writing, news = True, ""
            try:
                news = await self._write(self._subject, suffix)
            except (GameError, Unavailable) as error:
                write("export-error", _("This match cannot be exported: {cause}.").format(cause=error))
            finally:
                self._is_writing = False
                write("export-state", news)

    async def _write(self, subject: Subject, suffix: str) -> str:
        if not suffix:
            element("export-link").value = f"{sharing.page_address(None)}#{match_address(_named(subject))}"
            element("export-link").hidden = False
            return await sharing.copy_link("export-link")
        if suffix == ".sgf" and self._review:
            write("export-state", _("Writing the comments…"))
            subject = subject._replace(record=await with_ours(self._review, self._queue.library.held, self._queue.run))
        save_match(subject, suffix)
        return ""


def save_match(subject: Subject, suffix: str) -> None:
    downloads.save("match", suffix, WRITERS[suffix](_named(subject)))


def _named(subject: Subject) -> Record:
    """Under the names that the player has corrected."""
    return subject.record._replace(players=subject.names)


class DiceSheet:
    _subject: Subject
    _log: str

    def __init__(self) -> None:
        on_click("dice-save", lambda: save_match(self._subject, ".json"))
        on_click("dice-save-log", lambda: downloads.save("log", ".json", self._log))

    def show(self, subject: Subject, log: tuple[int, str] | None = None) -> None:
        """At a friend's table there is a `log`: how many rolls were checked, and the text that proves them."""
        checked, self._log = log or (None, "")
        self._subject = subject
        fill("dice-rolls", dice_panel.rolls(subject))
        fairness = dice_panel.friend_check(checked) if subject.with_friend else dice_panel.seeds(subject.record)
        fill("dice-seeds", fairness)
        element("dice-verify").hidden = not subject.record.seals
        element("dice-verify-log").hidden = not log
        element("dice-sheet").dataset.viewer = subject.seats[0]
        element("dice-sheet").showModal()
