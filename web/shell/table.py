"""Runs the match on show: it takes the player's actions, saves, and has the result drawn."""

from collections.abc import Callable

from game.formats.saved.bookmark import Bookmark
from game.rules import Step
from game.ui.session.driver import Driver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.session import Session
from web.shell.hooks import Hooks
from web.shell.runner import Runner


class Table:
    def __init__(
        self, matches: OpenMatches, hooks: Hooks, say: Callable[[str], None], on_end: Callable[[Session], None]
    ) -> None:
        self.matches, self._hooks, self._say, self._on_end = matches, hooks, say, on_end
        self.arrows: tuple[Step, ...] = ()  # A play to draw on the board, until the turn is over.
        self._ended: Session | None = None
        self._runner = Runner(self.refresh, say)

    def open(self, driver: Driver, bookmark: Bookmark | None = None) -> None:
        """Shows a match from elsewhere. The saved one waits, paused, for `close`."""
        self.matches.open(driver, bookmark)
        self.arrows = ()
        self.refresh()

    def close(self) -> None:
        self.matches.close()
        self.refresh()

    def act(self, action: Callable[[Session], str | None]) -> None:
        """Does something for the player, and says why if it cannot be done."""
        self.matches.yield_to_other_tab()
        if session := self.matches.session:
            self._say("")
            if refusal := action(session):
                self._say(refusal)
            self.refresh()

    def tap(self, place: int | None) -> None:
        self.act(lambda session: session.tap(place))

    def lift(self, place: int) -> None:
        self.act(lambda session: session.lift(place))

    def drop(self, place: int | None) -> None:
        self.act(lambda session: session.drop(place))

    def refresh(self) -> None:
        """Lets all happen that can happen now, saves, and draws. Call it after any change."""
        self.matches.yield_to_other_tab()
        session = self.matches.session
        news = session.advance() if session else []
        self.matches.keep()
        self._runner.follow(session)
        if news:
            self.arrows = ()
        self._hooks.draw(news)
        if session and not session.is_running and session is not self._ended:  # However late the end is shown.
            self._ended = session
            self._on_end(session)
        for hook in self._hooks.changed:
            hook()
