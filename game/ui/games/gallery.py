"""How the games are presented: in what order, with what line on each, and with which rules."""

from game.i18n import translated
from game.rules.terms import GAMES, LISTINGS

CLASSICS = ("standard", "long-nardy", "tavla", "tavli", "plakoto", "fevga")
# What those who speak a language most often play. The first is offered on the first screen.
OWN_GAMES = {"ru": ("long-nardy", "standard", "caucasian"), "tr": ("tavla",), "el": ("tavli", "plakoto", "fevga")}


def classics(language: str) -> list[str]:
    """The player's own games come first."""
    return list(dict.fromkeys(OWN_GAMES.get(language, ()) + CLASSICS))


def novelties(language: str) -> list[str]:
    return [game for game in GAMES if game not in classics(language)]


def tagline(game: str) -> str:
    return translated(LISTINGS[game].line)


def rule_topics(game: str) -> set[str]:
    """Names the paragraphs of the rules that hold in this game: its own, and those of the standard game that do."""
    terms = GAMES[game]
    applies = {
        "opening": not terms.opens_afresh,
        "afresh": terms.opens_afresh and not terms.winner_starts,
        "hitting": terms.variant.has_bar,
        "gammon": terms.variant.mars,
        "single": not terms.variant.mars,
    }
    return {game, "all", *(topic for topic in applies if applies[topic])}
