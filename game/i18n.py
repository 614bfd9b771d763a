"""Text in the player's language. The page installs a catalogue before it imports anything that has words."""

import gettext
import io

LANGUAGES = {"en": "English", "tr": "Türkçe", "ru": "Русский", "el": "Ελληνικά"}

_catalogue = gettext.NullTranslations()
_compiled: bytes | None = None


def install(compiled: bytes | None) -> None:
    """Translates from now on with a compiled (.mo) catalogue, or into English without one."""
    global _catalogue, _compiled
    _compiled = compiled
    _catalogue = gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()


def installed() -> bytes | None:
    """What `install` was last given, to hand on to the worker."""
    return _compiled


def language() -> str:
    return _catalogue.info().get("language", "en")


def _(message: str) -> str:
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Marks a game's name or line for the catalogues, and leaves it in English until `translated` is asked."""
    return message


def translated(marked: str) -> str:
    return _catalogue.pgettext("game", marked)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For an English word with two meanings, such as "Double" the roll and "Double" the cube."""
    return _catalogue.pgettext(context, message)
