"""What the released game stored still opens, whole."""

import pytest

from game.coach import Mark
from game.coach.review import Review, Subject
from game.formats.record import Record
from game.formats.saved.storage import PREFIX, Storage
from game.history.packing import unpack, unpack_verdicts
from game.history.reminder import Reminder
from game.ui.analysis.verdict_panel import panel
from tests.history.libraries import FIXTURES, NOW, opened, released_database
from tests.ui.session.tables import MemoryShelf


async def stored_review(library, entry):
    record = unpack(await library.storage.read("moves", entry.id), Record.from_json)
    review = Review(Subject(record, entry.names))
    review.verdicts = unpack_verdicts(await library.storage.read("verdicts", entry.id), review)
    return review


async def test_version_1_of_the_library_opens_with_its_reviews_puzzles_and_names():
    library = await opened(released_database())
    imported, played = library.oldest_first()
    assert (imported.names, library.own_seat(imported), imported.awaits_review) == (("Ada", "Çağla"), 0, True)
    assert len((await stored_review(library, imported)).verdicts) == 3
    assert (played.ended, played.level, played.score, played.sides[0].pr) == (NOW, "club", (0, 4), 130.25)
    review = await stored_review(library, played)
    assert review.is_complete
    assert sum(review.mark(index) == Mark.BLUNDER for index in review.verdicts) == 7
    assert review.summary(0).pr == pytest.approx(130.25, abs=0.01)
    assert all("reason" in panel(each.decision, each, "", made=True) for each in review.verdicts.values() if each.mark)
    assert len(await library.mistakes(played)) == 5
    assert [(card.tried, card.due) for card in library.cards.values()] == [(NOW, 1_800_691_200)]


def test_version_1_of_the_reminder_opens():
    shelf = MemoryShelf({PREFIX + "study": (FIXTURES / "stored-study-1.json").read_text()})
    assert Reminder.load(Storage(shelf))[:5] == (20_833, 1_800_691_200, True, True, ("4204d46e7951",))
