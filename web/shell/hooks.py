"""Where a place plugs into the page. Each folder's `main.py` does so in its `install(app)`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import NamedTuple

from game.formats.record import Finished, Record
from game.rules import Situation, Terms
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import News, Session


class EndButton(NamedTuple):
    """A button that a place adds to the card at the end of a game or match."""

    label: str
    run: Callable[[], object]  # May be async.
    offered: Callable[[], bool] = lambda: True
    primary: bool = False


class Waiting(NamedTuple):
    """A line on the first screen, which leads to something that waits for the player."""

    title: str
    note: str
    address: str
    urgent: bool = False  # A person is waiting, so it comes first.


class Hooks:
    def __init__(self) -> None:
        self.draw: Callable[[list[News]], None] = lambda news: None  # The table's, given what has just come into view.
        self.places: dict[str, Callable[[str], object]] = {}  # By first word; given the whole address. May be async.
        self.waiting: list[Callable[[], Iterable[Waiting]]] = []  # Asked at each drawing of the first screen.
        self.choose_terms: Callable[[Terms], Awaitable[Terms | None]] | None = None
        self.results: Callable[[], Mapping[str, str]] = dict  # By level: a W or an L for each match, oldest first.
        self.keep_position: Callable[[Situation, bool], object] = lambda situation, is_doubled: None  # Study's.
        self.mark_position = self.keep_position  # The editor's star and note.
        self.hinted: Callable[[], object] = lambda: None
        self.endings: list[EndButton] = []
        # False holds the command back. None stands for rolling instead of doubling.
        self.before_command: list[Callable[[Session, PlayerCommand | None], Awaitable[bool]]] = []
        self.match_ended: list[Callable[[Finished], object]] = []  # Again after a reload. May be async.
        # Study's: `OpenLibrary.add_written`. Gives the address of the review, and the id to replace next time.
        self.add_to_library: Callable[[Record, str], Awaitable[tuple[str, str]]] | None = None
        self.changed: list[Callable[[], None]] = []  # After each drawing, so on every tap: keep it quick.
