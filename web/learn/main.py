"""Where Learn plugs into the page, and what it does for a newcomer. The lessons are imported when first wanted."""

from functools import cache
from typing import Any

from game.coach.lessons.learned import LearnedStore
from game.i18n import _
from web.learn import course, lesson, rules_pictures
from web.shell.app import App
from web.shell.dom import element, listen
from web.shell.hooks import Waiting


def install(app: App) -> None:
    learn = _Learn(app)
    app.hooks.places["learn"] = learn.open
    app.hooks.waiting.append(learn.offer)
    app.hooks.changed.append(learn.count_games)
    for name in ("chapters", "lesson-game"):
        listen(element(name), "click", lambda event: learn.play(event.target.closest("button")))


class _Learn:
    def __init__(self, app: App) -> None:
        self._app = app
        self._store = LearnedStore(app.storage)
        self._lesson_screen = cache(lambda: lesson.LessonScreen(self._store))
        if self._store.is_old_hand:
            app.preferences.change(guide=False)

    def open(self, address: str) -> None:
        name = address.partition("/")[2]
        if name == "rules":
            rules_pictures.draw_pictures()
            self._app.show("help")
        elif found := course.lesson_named(name):
            self._lesson_screen().begin(found)
            self._app.show("lesson")
        else:
            self._app.router.set_address("learn")
            course.show_course(self._store.read())
            self._app.show("course")

    async def play(self, button: Any) -> None:
        if button:
            await self._app.new_match.against_computer(**course.choices_after(button.value))

    def offer(self) -> list[Waiting]:
        """Never over a match in play, nor to a player who has switched the beginner's marks off."""
        learned, session = self._store.learned, self._app.session
        if not (learned.is_newcomer and self._app.settings.guide) or (session and session.is_running):
            return []
        title = _("Next lesson") if learned.lessons else _("Learn to play")
        return [Waiting(title, _("A minute a lesson"), "learn")]

    def count_games(self) -> None:
        """The beginner's marks go off after the first few."""
        if self._store.follow(self._app.session.phase if self._app.session else "paused"):
            self._app.preferences.change(guide=False)
