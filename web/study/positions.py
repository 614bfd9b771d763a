"""The Positions page: those that the player has kept, or their mistakes."""

from collections.abc import Awaitable, Callable

from game.coach.puzzles import Puzzle
from game.history import practice
from game.history.kept_position import KeptPosition
from game.history.progress import Progress
from game.i18n import _
from game.rules.json_fields import compact
from game.ui.study import position_list
from game.ui.study.open_library import OpenLibrary
from game.ui.study.rounds import Round
from web.shell import places
from web.shell.app import App
from web.shell.dom import element, listen, on_button, on_click, update
from web.study import downloads
from web.study.matches import local_date, set_options

PAGE = 12  # Listed at a time. Each has a board to draw.
DRILLED_AMONG = 100


class PositionsPage:
    def __init__(
        self, app: App, library: OpenLibrary, keep: Callable[[Puzzle], Awaitable[None]], drill: Callable[[Round], None]
    ) -> None:
        self._app, self._library, self._start_drill = app, library, drill
        self._count, self._drawings = PAGE, 0
        self._listed: list[position_list.Listed] = []
        self._kept: list[KeptPosition] = []
        listen(element("positions-search"), "input", lambda _event: self.draw(PAGE))
        on_button("positions-list", lambda place: keep(self._listed[int(place)].puzzle))
        on_click("positions-more", lambda: self.draw(self._count + PAGE))
        on_click("positions-drill", self._drill)
        on_click("positions-export", self._export)
        on_click("positions-text", lambda: downloads.save("positions", ".txt", position_list.as_text(self._kept)))

    @property
    def _is_kept(self) -> bool:
        return places.current() == "study/kept"

    async def draw(self, count: int | None = None, kind: str | None = None) -> None:
        self._count, self._drawings = count or self._count, self._drawings + 1
        drawing, library, is_kept = self._drawings, await self._library.read(), self._is_kept
        options = position_list.tag_options(library) if is_kept else position_list.kind_options()
        set_options("positions-kind", options, kind)
        if is_kept:
            self._kept = position_list.kept_positions(library, *self._filters()[:2])
            found = [position_list.listed(each) for each in self._kept[: self._count + 1]]
        else:
            found = await self._mistakes(self._count + 1)
        if drawing == self._drawings:  # Or the search has changed while the mistakes were read.
            self._listed = found[: self._count]
            element("study-positions").dataset.list = "kept" if is_kept else "mistakes"
            update("positions-to-kept", ariaCurrent="page" if is_kept else None)
            update("positions-to-mistakes", ariaCurrent=None if is_kept else "page")
            update("positions-list", innerHTML=position_list.rows(library, self._listed))
            update("positions-more", hidden=len(found) <= self._count)
            update("positions-bar", hidden=not found)
            update("positions-none", hidden=bool(found))

    def _filters(self) -> tuple[str, str, str]:
        return element("positions-words").value, element("positions-kind").value, element("positions-least").value

    async def _mistakes(self, count: int) -> list[position_list.Listed]:
        return await position_list.mistakes(self._library.held, *self._filters(), count, local_date)

    async def _drill(self) -> None:
        if not self._is_kept and (kind := self._filters()[1]) in practice.CUBE_KINDS:
            self._app.go(f"study/drill/{kind}")
            return
        found = self._kept if self._is_kept else await self._mistakes(DRILLED_AMONG)
        puzzles = dict.fromkeys(each.puzzle for each in found if each.puzzle.has_question)
        if chosen := practice.least_practised(self._library.held, puzzles):
            self._start_drill(Round(_("Drill"), tuple(chosen), places.current()))
        else:
            self._app.say(_("There is nothing to decide in these positions."))

    def _export(self) -> None:
        downloads.save("positions", ".json", compact(Progress(positions=tuple(self._kept)).to_json()) + "\n")
