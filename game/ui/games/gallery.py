"""How the games are presented: in what order, with what line on each, and with which rules."""

from game.i18n import _
from game.rules.terms import GAMES

CLASSICS = ("standard", "long-nardy", "tavla", "tavli", "plakoto", "fevga")
# What those who speak a language most often play. The first is offered on the first screen.
OWN_GAMES = {"ru": ("long-nardy", "standard", "caucasian"), "tr": ("tavla",), "el": ("tavli", "plakoto", "fevga")}
LESSONS = {game: game for game in ("long-nardy", "fevga", "tavli", "tavla")} | {
    "plakoto": "tavli",
    "caucasian": "tavla",
}


def classics(language: str) -> list[str]:
    """The player's own games come first."""
    return list(dict.fromkeys(OWN_GAMES.get(language, ()) + CLASSICS))


def novelties(language: str) -> list[str]:
    return [game for game in GAMES if game not in classics(language)]


def tagline(game: str) -> str:
    lines = {
        "standard": _("The classic game of racing, hitting and blocking."),
        "long-nardy": _("No hitting: both sides go the same way round, and one checker holds a point."),
        "tavla": _("The Turkish café game: to 5, no cube, and the winner starts."),
        "tavli": _("The Greek match: Portes, Plakoto and Fevga in turn."),
        "plakoto": _("No hitting: land on a lone checker and it is pinned."),
        "fevga": _("One checker runs ahead, and then the blocking begins."),
        "caucasian": _("A checker that hits at home may not run to safety in the same turn."),
        "nackgammon": _("Four checkers start at the back, for a longer fight."),
        "hypergammon": _("Three checkers a side. A game is always 1 point."),
        "longgammon": _("All fifteen checkers start on the 24 point."),
        "randgammon-1": _("A random start, the same for both sides, with lone checkers."),
        "randgammon-2": _("A random start, the same for both sides, with no lone checker."),
        "shootout": _("Lone checkers all over the board, and hits from the first roll."),
        "sudden-death": _("The first hit wins. A game is always 1 point."),
        "snake": _("One side starts with nine checkers on the bar. The sides swap each game."),
    }
    return lines[game]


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
