"""The Dice sheet."""

from game.ui.coach import dice_panel
from game.ui.coach.subject import Subject
from web.coach.desk import fill
from web.coach.files import save_match
from web.dom import element, on_click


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
