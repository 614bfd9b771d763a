"""Where Learn plugs into the page, and what it does for a newcomer. The lessons are imported when first wanted."""

from functools import cached_property
from typing import TYPE_CHECKING

from game.coach.lessons.learned import LearnedStore
from game.i18n import _
from web.shell.app import App
from web.shell.hooks import Waiting

if TYPE_CHECKING:
    from web.learn.lesson import LessonScreen

OVER = ("game-over", "match-over")


def install(app: App) -> None:
    learn = _Learn(app)
    app.hooks.places["learn"] = learn.open
    app.hooks.waiting.append(learn.offer)
    app.hooks.changed.append(learn.count_games)


class _Learn:
    def __init__(self, app: App) -> None:
        self._app = app
        self._store = LearnedStore(app.storage)
        self._was_playing = False
        if self._store.is_old_hand:
            app.change_settings(guide=False)

    def open(self, address: str) -> None:
        from game.coach.lessons.course import LESSONS
        from web.learn.course import show_course
        from web.learn.help import draw_pictures

        name = address.partition("/")[2]
        if name == "rules":
            draw_pictures()
            self._app.show("help")
        elif name in LESSONS:
            self._lesson_screen.begin(LESSONS[name])
            self._app.show("lesson")
        else:
            self._app.set_address("learn")
            show_course(self._store.read())
            self._app.show("course")

    def offer(self) -> list[Waiting]:
        """Never over a match in play, nor to a player who has switched the beginner's marks off."""
        learned, session = self._store.learned, self._app.session
        if not (learned.is_newcomer and self._app.settings.guide) or (session and session.is_running):
            return []
        title = _("Go on with the lessons") if learned.lessons else _("New to backgammon?")
        return [Waiting(title, _("Learn it on the board, a minute a lesson."), "learn")]

    def count_games(self) -> None:
        """The beginner's marks go off after the first few."""
        if not self._store.learned.is_newcomer:
            return
        phase = self._app.session.phase if self._app.session else "paused"
        has_ended, self._was_playing = self._was_playing and phase in OVER, phase not in (*OVER, "paused")
        if has_ended:
            self._store.finish_game()
            if not self._store.read().is_newcomer:
                self._app.change_settings(guide=False)

    @cached_property
    def _lesson_screen(self) -> "LessonScreen":
        from web.learn.lesson import LessonScreen

        return LessonScreen(self._store)
