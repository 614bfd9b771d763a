"""The list of the game's moves, and the buttons that step back through it."""

from functools import lru_cache

from markupsafe import Markup

from game.ui.session.move_list import ListedMove, listed_moves, step
from game.ui.session.session import Session
from game.ui.shell.markup import joined, tag
from web.shell.app import App
from web.shell.dom import element, is_news, on_button, on_click, update


class MoveList:
    def __init__(self, app: App) -> None:
        self._app, self._list = app, element("moves")
        self._listed: list[ListedMove] = []
        for name in ("look-back", "earlier"):
            on_click(name, lambda: app.table.act(lambda session: step(session, -1)))
        on_click("later", lambda: app.table.act(lambda session: step(session, 1)))
        on_click("look-away", lambda: self._look_at(None))
        on_button("moves", self._pick)

    def show(self, session: Session | None, looking_at: int | None) -> None:
        if is_news("moves", "events", session and (session, session.seat, session.bookmark.events)):
            self._listed = listed_moves(session) if session else []
            update("moves", innerHTML=joined(map(_item, self._listed)))
            self._list.scrollTop = self._list.scrollHeight
        update("look-back", disabled=not (self._listed and session and not session.paused))
        update("looking", hidden=looking_at is None)
        if is_news("moves", "current", looking_at):
            for button in self._list.querySelectorAll(f'[aria-current], [value="{looking_at}"]'):
                button.ariaCurrent = "step" if button.value == str(looking_at) else None
                if button.ariaCurrent:
                    self._list.scrollTop = button.offsetTop - self._list.clientHeight / 2

    def _pick(self, event: str) -> None:
        self._app.matches.resume()
        self._look_at(int(event))
        element("stage").scrollIntoView(block="nearest")

    def _look_at(self, event: int | None) -> None:
        self._app.table.act(lambda session: setattr(session, "looking_at", event))


@lru_cache(maxsize=256)
def _item(move: ListedMove) -> Markup:
    return tag(f"li.{move.side}", tag("button", tag("b", move.roll), " ", move.text, value=move.event))
