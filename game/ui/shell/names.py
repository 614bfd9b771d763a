"""What the levels, games, options and rolls are called, and how a score is put, in the player's language."""

from collections.abc import Sequence

from game.ai.levels import LEVELS
from game.i18n import _, ngettext, translated
from game.rules import MONEY, ClockSpeed, Roll, Terms, Variant
from game.rules.terms import GAMES, LISTINGS

CAFE_NAMES = (
    ("hep yek",),
    ("yek-i dü", "dubara"),
    ("se yek", "seba-i dü", "düse"),
    ("cihar-ı yek", "cihar-ı dü", "cihar-ü se", "dört cihar"),
    ("penc-ü yek", "penc-i dü", "penc-ü se", "beş dört", "dübeş"),
    ("şeş yek", "şeş-i dü", "şeş-ü se", "şeş cihar", "şeş beş", "düşeş"),
)


def level_name(level: str) -> str:
    names = _("Beginner"), _("Casual"), _("Club"), _("Expert"), _("Master")
    return dict(zip(LEVELS, names, strict=True))[level]


def variant_name(variant: Variant) -> str:
    return translated(variant.name)


def game_name(terms: Terms) -> str:
    return translated(LISTINGS[terms.game].name)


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
        (ngettext("{n} day a move", "{n} days a move", terms.clock.days).format(n=terms.clock.days), terms.clock.days),
    ]
    return [name for name, applies in rules if applies]


def describe(terms: Terms) -> str:
    """The terms in one line: "Tavla to 5 · Fast clock"."""
    game = game_name(terms)
    opening = _("{game} for points") if terms.length == MONEY else _("{game} to {length}")
    return " · ".join([opening.format(game=game, length=terms.length), *(r for r in special_rules(terms) if r != game)])


def score_text(score: Sequence[int]) -> str:
    return "\xa0:\xa0".join(map(str, score))


def final_score(score: Sequence[int], cut_short: str = "") -> str:
    """`cut_short` is the state's. The score goes in the order of the names beside it, and 0 : 0 says nothing."""
    reason = {"resigned": _("by resignation"), "time": _("on time")}.get(cut_short)
    if not reason:
        return score_text(score)
    return f"{score_text(score)}, {reason}" if any(score) else reason


def cafe_name(roll: Roll) -> str:
    """The roll's name in a Turkish café, in a mixture of Persian and Turkish numbers. It is never translated."""
    return CAFE_NAMES[roll.high - 1][roll.low - 1]
