"""What the released game stored still opens, whole."""

import pytest

from game.ai.levels import ENGINE
from game.coach import Mark
from game.coach.review import Review, Subject
from game.formats.record import Record
from game.formats.saved.storage import PREFIX, Storage
from game.history.packing import restore_verdicts, unpack
from game.history.reminder import Reminder
from game.ui.analysis.verdict_panel import panel
from tests.history.libraries import FIXTURES, NOW, Tab, opened, released_database
from tests.ui.session.tables import MemoryShelf


async def stored_review(library, entry):
    review = Review(Subject(unpack(*await library.storage.read("moves", entry.id), Record.from_json), entry.names))
    restore_verdicts(review, *await library.storage.read("verdicts", entry.id))
    return review


async def test_version_1_of_the_library_opens_with_its_reviews_puzzles_and_names():
    library = await opened(released_database())
    imported, played = library.oldest_first()
    assert (imported.names, library.own_seat(imported), imported.awaits_review) == (("Ada", "Çağla"), 0, True)
    assert (await stored_review(library, imported)).verdicts == {}  # Two engines' verdicts are never mixed.
    assert (played.ended, played.level, played.score, played.sides[0].pr) == (NOW, "club", (0, 4), 130.25)
    review = await stored_review(library, played)
    assert (review.is_complete, review.engine, played.has_old_review) == (True, 1, True)
    assert sum(review.mark(index) == Mark.BLUNDER for index in review.verdicts) == 7
    assert review.summary(0).pr == pytest.approx(130.25, abs=0.01)
    assert all("reason" in panel(each.decision, each, "", made=True) for each in review.verdicts.values() if each.mark)
    assert len(await library.mistakes(played)) == 5
    assert [(card.tried, card.due) for card in library.cards.values()] == [(NOW, 1_800_691_200)]


def test_version_1_of_the_reminder_opens():
    shelf = MemoryShelf({PREFIX + "study": (FIXTURES / "stored-study-1.json").read_text()})
    assert Reminder.load(Storage(shelf))[:5] == (20_833, 1_800_691_200, True, True, ("4204d46e7951",))


async def test_the_queue_fills_in_what_version_1_lacks_and_reviews_again_only_when_asked():
    tab = Tab(released_database(), MemoryShelf({PREFIX + "study": (FIXTURES / "stored-study-1.json").read_text()}))
    await tab.work()
    library = await tab.reloaded().library.read()
    imported, played = library.oldest_first()
    assert (imported.engine, played.engine, played.outline.cut_short) == (ENGINE, 1, "resigned")
    assert all(each.loss and each.place is not None for each in await library.mistakes(played))
    assert (library.profile.days_tried, tab.library.reminder.results) == ((20_833,), {"club": "L"})
    await tab.queue.review_again(library.entries)
    await tab.work()
    library = await tab.reloaded().library.read()
    assert library.entries[played.id].engine == (await stored_review(library, played)).engine == ENGINE
