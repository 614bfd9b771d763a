import io
import zipfile

from game.formats.mat import write_mat
from game.ui.study import importer as importer_module
from game.ui.study.importer import Importer, PickedFile
from tests.coach.matches import played
from tests.history.libraries import NOW, Tab, entry, exported, opened, puzzle


def mat(seed):
    return write_mat(played(seed=seed).record._replace(players=("Ada", "Bob"))).encode()


def picked(name, content, size=None):
    async def read(start, end):
        return content[start:end]

    return PickedFile(name, size or len(content), read)


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


async def test_one_clean_match_leads_to_its_review_even_if_it_was_here_already():
    tab = Tab()
    importer = Importer(tab.queue, lambda: None)
    first, second = [await importer.take_in([picked("one.mat", mat(1))]) for _ in range(2)]
    [entry_id] = (await tab.library.read()).entries
    assert first == second == f"study/review/{entry_id}"


async def test_each_file_of_many_is_counted_and_a_bad_one_is_named():
    importer = Importer(Tab().queue, lambda: None)
    archive = zipped({"two.mat": mat(2), "again.mat": mat(1), "<b>.txt": b""})
    files = [picked("one.mat", mat(1)), picked("club.zip", archive), picked("film.mp4", b"", 10**9)]
    assert await importer.take_in(files) is None
    assert importer.outcome == "New matches: 2. Already here: 1. Not read: 2."
    assert "at most 200 MB" in importer.lines[0]
    assert "&lt;b&gt;.txt could not be read" in importer.lines[1]


async def test_stopping_keeps_what_has_been_read(monkeypatch):
    monkeypatch.setattr(importer_module, "GROUP", 1)
    tab = Tab()
    importer = Importer(tab.queue, lambda: importer.counts["done"] and importer.stop())
    await importer.take_in([picked(f"{seed}.mat", mat(seed)) for seed in (1, 2)])
    assert len((await tab.reloaded().library.read()).entries) == 1


async def test_a_large_progress_file_is_read_in_pieces_and_a_cut_off_one_as_far_as_it_goes(monkeypatch):
    monkeypatch.setattr(importer_module, "CHUNK", 3_000)
    source = await opened(None, *(entry(number, names=("", ',{"entry":'), plays="a") for number in range(120)))
    await source.note_answer(puzzle(1), NOW, solved=True)
    content, tab = (await exported(source)).encode(), Tab()
    importer = Importer(tab.queue, lambda: None)
    await importer.take_in([picked("cut.json", content[: len(content) // 2])])
    assert (importer.counts["failed"], 50 < importer.counts["added"] < 70) == (1, True)
    await importer.take_in([picked("all.json", content)])
    library = await tab.reloaded().library.read()
    assert (library.entries, library.cards) == (source.entries, source.cards)
    assert max(len(job.work.args[0]) for job in tab.jobs) < 4_500


async def test_a_refusal_is_listed_before_the_notes_on_earlier_files(monkeypatch):
    monkeypatch.setattr(importer_module, "GROUP", 1)
    importer = Importer(Tab().queue, lambda: None)
    await importer.take_in([picked("cut.mat", mat(1)[:600]), picked("empty.mat", b"")])
    assert ["could not be read" in line for line in importer.lines] == [True, False]
