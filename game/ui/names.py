"""What the levels, variants and options are called, in the player's language."""

from game.i18n import _
from game.rules import MONEY, Terms, Variant


def level_name(level: str) -> str:
    names = {
        "beginner": _("Beginner"),
        "casual": _("Casual"),
        "club": _("Club"),
        "expert": _("Expert"),
        "master": _("Master"),
    }
    return names[level]


def variant_name(variant: Variant) -> str:
    names = {
        "standard": _("Backgammon"),
        "caucasian": _("Caucasian"),
        "nackgammon": _("Nackgammon"),
        "hypergammon": _("Hypergammon"),
        "longgammon": _("Longgammon"),
        "randgammon-1": _("Randgammon 1"),
        "randgammon-2": _("Randgammon 2"),
        "shootout": _("Shootout"),
        "sudden-death": _("Sudden Death"),
        "snake": _("Snake"),
        "plakoto": _("Plakoto"),
        "long-nardy": _("Long nardy"),
        "fevga": _("Fevga"),
    }
    return names.get(variant.id, variant.name)


def length_name(terms: Terms) -> str:
    return _("money") if terms.length == MONEY else _("to {length}").format(length=terms.length)


def special_rules(terms: Terms) -> list[str]:
    """All that sets these terms apart from the default game."""
    options = {"cube": _("Doubling cube"), "koks": _("Koks"), "draws": _("Draws"), "giveaway": _("Giveaway")}
    variant = [variant_name(terms.variant)] * ("variant" in terms.changed)
    return variant + [name for option, name in options.items() if getattr(terms, option)]
