"""The review of the game on the table, on this page's worker."""

from game.ui.study.live_review import LiveReview
from web.shell.app import App
from web.worker import client as worker


class PageReview(LiveReview):
    def __init__(self, app: App) -> None:
        super().__init__(worker.run, lambda: app.session)
