"""The Dice sheet."""

from game.coach.review import Subject
from game.ui.study import dice_panel
from web.shell.dom import element, fill, on_click
from web.study import downloads, export


class DiceSheet:
    _subject: Subject
    _log: str

    def __init__(self) -> None:
        on_click("dice-save", lambda: export.save_match(self._subject, ".json"))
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
