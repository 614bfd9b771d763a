"""How the games are presented: in what order, with what line on each, and with which rules."""

from game.i18n import translated
from game.rules import MONEY, Terms
from game.rules.bans import no_hit_and_run
from game.rules.terms import GAMES, LISTINGS

CLASSICS = ("standard", "long-nardy", "tavla", "tavli", "plakoto", "fevga")
ODDITIES = ("longgammon", "randgammon-1", "randgammon-2", "shootout", "sudden-death", "snake")  # Under a fold.
# What those who speak a language most often play. The first is what the main button starts, until they choose.
OWN_GAMES = {"ru": ("long-nardy", "standard", "caucasian"), "tr": ("tavla",), "el": ("tavli", "plakoto", "fevga")}


def in_order(language: str) -> list[str]:
    """The player's own games come first, and then the other classics."""
    return list(dict.fromkeys([*OWN_GAMES.get(language, ()), *CLASSICS, *GAMES]))


def own_game(language: str) -> str:
    return in_order(language)[0]


def shelf(game: str, language: str) -> str:
    is_classic = game in (*OWN_GAMES.get(language, ()), *CLASSICS)
    return "classics" if is_classic else "oddities" if game in ODDITIES else "novelties"


def tagline(game: str) -> str:
    return translated(LISTINGS[game].line)


def rule_topics(game: str, terms: Terms) -> set[str]:
    """Names the paragraphs of the rules that hold in this game, played on these terms."""
    applies = {
        "caucasian": terms.variant.ban is no_hit_and_run,
        "hit-and-run": game == "tavla" and terms.variant.ban is None,
        "opening": not terms.opens_afresh,
        "afresh": terms.opens_afresh,
        "winner-starts": terms.winner_starts,
        "hitting": terms.variant.has_bar,
        "first-off": not terms.giveaway,
        "giveaway": terms.giveaway,
        "draws": terms.draws,
        "gammon": terms.mars_value > 1,
        "single": terms.mars_value == 1,
        "koks": terms.koks_value > terms.mars_value,
        "cube": terms.has_cube,
        "crawford": terms.has_cube and terms.length != MONEY,
        "jacoby": terms.has_jacoby,
        "match": terms.length != MONEY,
        "session": terms.length == MONEY,
    }
    return {game, "all", *(topic for topic in applies if applies[topic])}
