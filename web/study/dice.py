"""The Dice sheet."""

from game.coach.review import Subject
from web.shell.dom import element, fill, on_click
from web.study import dice_panel
from web.study.files import save_match


class DiceSheet:
    _subject: Subject

    def __init__(self) -> None:
        on_click("dice-save", lambda: save_match(self._subject, ".json"))

    def show(self, subject: Subject) -> None:
        self._subject = subject
        fill("dice-rolls", dice_panel.rolls(subject))
        fill("dice-seeds", dice_panel.seeds(subject.record))
        element("dice-verify").hidden = not subject.record.seals
        element("dice-sheet").showModal()
