"""Where Learn plugs into the page, and what it does for a newcomer. The lessons are imported when first wanted."""

from functools import cache

from game.coach.lessons.learned import LearnedStore
from game.i18n import _
from web.learn import course, lesson, rules_pictures
from web.shell.app import App
from web.shell.dom import on_button
from web.shell.hooks import Waiting


def install(app: App) -> None:
    store = LearnedStore(app.storage)
    lesson_screen = cache(lambda: lesson.LessonScreen(store))

    def open_place(address: str) -> None:
        name = address.partition("/")[2]
        if name == "rules":
            rules_pictures.draw_pictures()
            app.show("help")
        elif found := course.lesson_named(name):
            lesson_screen().begin(found)
            app.show("lesson")
        else:
            app.router.set_address("learn")
            course.show_course(store.read())
            app.show("course")

    def offer() -> list[Waiting]:
        """Never over a match in play, nor to a player who has switched the beginner's marks off."""
        if not (store.learned.is_newcomer and app.settings.guide) or (app.session and app.session.is_running):
            return []
        title = _("Next lesson") if store.learned.lessons else _("Learn to play")
        return [Waiting(title, _("A minute a lesson"), "learn")]

    def count_games() -> None:
        """The beginner's marks go off after the first few."""
        if store.follow(app.session.phase if app.session else "paused"):
            app.preferences.change(guide=False)

    if store.is_old_hand:
        app.preferences.change(guide=False)
    app.hooks.places["learn"] = open_place
    app.hooks.waiting.append(offer)
    app.hooks.changed.append(count_games)
    for name in ("chapters", "lesson-game"):
        on_button(name, lambda finished: app.new_match.against_computer(**course.choices_after(finished)))
