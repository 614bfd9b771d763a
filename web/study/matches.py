"""The Matches page: search, open, export and delete; and which names are the player's."""

import asyncio
from typing import Any

import js

from game.history.entry import LibraryEntry
from game.history.library import Library
from game.i18n import _, ngettext
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import game_name
from game.ui.study import match_list
from game.ui.study.match_list import Search
from game.ui.study.open_library import OpenLibrary
from web.shell import dialogs
from web.shell.app import App
from web.shell.dom import element, listen, on_button, on_click, update
from web.study import downloads
from web.study.database import or_say

PAGE = 30  # Matches listed at a time.
_DATES = js.Intl.DateTimeFormat.new(js.document.documentElement.lang, dateStyle="medium")


class MatchesPage:
    def __init__(self, app: App, library: OpenLibrary) -> None:
        self._library = library
        self._listed = PAGE
        self._found: list[LibraryEntry] = []
        listen(element("matches-search"), "input", lambda _event: self._list(PAGE))
        on_button("matches-list", lambda entry_id: or_say(app, self._delete_one(entry_id)))
        on_click("matches-more", lambda: self._list(self._listed + PAGE))
        on_click("matches-export", lambda: or_say(app, downloads.save_progress(library, self._found)))
        on_click("matches-delete", lambda: or_say(app, self._delete(self._found)))
        listen(element("names-list"), "change", self._choose_name)
        on_button("names-list", self._ask_new_name)
        listen(element("rename-form"), "submit", self._rename)
        on_click("rename-cancel", element("rename").close)
        on_click("names-done", self._close_names)

    async def draw(self, library: Library) -> None:
        games = {terms.game: terms for terms in {entry.terms for entry in library.entries.values()}}
        set_options("search-game", {"": _("All games")} | {key: game_name(games[key]) for key in sorted(games)})
        search = Search(*(element(f"search-{field}").value for field in Search._fields))
        self._found = found = search.among(library)
        update("matches-list", innerHTML=match_list.rows(library, found[: self._listed], local_date))
        update("matches-count", textContent=match_list.match_count(len(found)))
        update("matches-more", hidden=len(found) <= self._listed)
        update("matches-all", hidden=not found)
        update("matches-some", hidden=not library.entries)
        update("matches-none", hidden=bool(library.entries))
        await asyncio.sleep(0)  # With thousands of matches, each list is work enough for one frame.
        update("names", hidden=not any(entry.imported for entry in library.entries.values()))
        if not element("names-list").querySelector("input:focus"):
            element("names-list").innerHTML = match_list.name_rows(library, search.text)
        if self._library.must_ask_names:
            element("names").open = True

    async def _list(self, count: int) -> None:
        self._listed = count
        await self.draw(await self._library.read())

    async def _delete_one(self, entry_id: str) -> None:
        await self._delete([entry for entry in self._found if entry.id == entry_id])

    async def _choose_name(self, event: Any) -> None:
        async with self._library.change() as library:
            await library.choose_name(event.target.value, is_own=event.target.checked)

    def _close_names(self) -> None:
        self._library.remind(names_asked=True)
        element("names").open = False
        element("names").querySelector("summary").focus()

    def _ask_new_name(self, name: str) -> None:
        field = element("rename-name")
        field.defaultValue = field.value = name
        element("rename").showModal()
        field.select()

    async def _rename(self, _event: Any) -> None:
        field = element("rename-name")
        async with self._library.change() as library:
            await library.rename(field.defaultValue, field.value)

    async def _delete(self, entries: list[LibraryEntry]) -> None:
        title = ngettext("Delete {n} match?", "Delete {n} matches?", len(entries)).format(n=len(entries))
        text = _("This cannot be undone. Your rating and weak spots are worked out from the matches that remain.")
        if await dialogs.confirm(title, text, _("Yes, delete"), "danger"):
            async with self._library.change() as library:
                await library.delete(entries)


def local_date(seconds: int) -> str:
    return str(_DATES.format(seconds * 1000.0))


def set_options(name: str, options: dict[str, str], chosen: str | None = None) -> None:
    """Of a select, which keeps its choice if that is still there."""
    chosen = element(name).value if chosen is None else chosen
    update(name, innerHTML=joined(tag("option", label, value=value) for value, label in options.items()))
    element(name).value = chosen if chosen in options else ""
