"""What the levels, games, options and rolls are called, in the player's language."""

from game.i18n import _, pgettext
from game.rules import MONEY, ClockSpeed, Roll, Terms, Variant
from game.rules.terms import GAMES

CAFE_NAMES = (
    ("hep yek",),
    ("yek-i dü", "dubara"),
    ("se yek", "seba-i dü", "düse"),
    ("cihar-ı yek", "cihar-ı dü", "cihar-ü se", "dört cihar"),
    ("penc-ü yek", "penc-i dü", "penc-ü se", "beş dört", "dübeş"),
    ("şeş yek", "şeş-i dü", "şeş-ü se", "şeş cihar", "şeş beş", "düşeş"),
)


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
        "standard": pgettext("the plain game", "Backgammon"),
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


def game_name(terms: Terms) -> str:
    return {"tavla": _("Tavla"), "tavli": _("Tavli")}.get(terms.game) or variant_name(terms.variant)


def tavli_game_name(terms: Terms) -> str:
    """Which of tavli's three games this is."""
    return _("Portes") if terms.variant.has_bar else variant_name(terms.variant)


def length_name(terms: Terms) -> str:
    return _("for points") if terms.length == MONEY else _("to {length}").format(length=terms.length)


def special_rules(terms: Terms) -> list[str]:
    """All that sets these terms apart from the default game."""
    usual = GAMES[terms.game]
    rules = [
        (game_name(terms), usual.changed),
        (_("No hit and run"), usual.variant != terms.variant and not terms.tavli),
        (_("Doubling cube"), terms.cube),
        (_("Backgammons count"), terms.koks),
        (_("Jacoby rule"), terms.has_jacoby),
        (_("Draws"), terms.draws),
        (_("Giveaway"), terms.giveaway),
        (_("Open afresh"), terms.opens_afresh and not usual.opens_afresh),
        (_("Winner starts"), terms.winner_starts and not usual.winner_starts),
        (_("Fast clock"), terms.clock == ClockSpeed.FAST),
        (_("Normal clock"), terms.clock == ClockSpeed.NORMAL),
    ]
    return [name for name, applies in rules if applies]


def describe(terms: Terms) -> str:
    """The terms in one line: "Tavla to 5 · Fast clock"."""
    game = game_name(terms)
    opening = _("{game} for points") if terms.length == MONEY else _("{game} to {length}")
    return " · ".join([opening.format(game=game, length=terms.length), *(r for r in special_rules(terms) if r != game)])


def cafe_name(roll: Roll) -> str:
    """As the roll is called in a Turkish café, in a mixture of Persian and Turkish numbers. It is never translated."""
    return CAFE_NAMES[roll.high - 1][roll.low - 1]
