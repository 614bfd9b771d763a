"""Choosing a game and its options, so that only terms that go together can come of it."""

from typing import Any

from game.i18n import _
from game.rules import MONEY, STANDARD, Terms
from game.rules.terms import GAMES, OPTIONS, PRESETS
from game.rules.variants import CAUCASIAN

CUSTOMS = ("open_afresh", "winner_starts")
BAN = "ban"  # Tavla's switch, which is no field of the terms: it makes the variant Caucasian.
SWITCHES = {  # Each with its name, and a line that explains it.
    "ban": (_("No hit and run"), _("A checker that hits at home may not run to safety in the same turn.")),
    "cube": (_("Doubling cube"), _("Offer to double the stake before you roll.")),
    "koks": (_("Backgammons count"),
             _("A gammon is 3 points if the loser is still on the bar or in the winner's home.")),
    "jacoby": (_("Jacoby rule"), _("Every win is single until the cube has been turned.")),
    "open_afresh": (_("Open afresh"),
                    _("The opening throw only decides who starts. That side then rolls both dice.")),
    "winner_starts": (_("Winner starts"), _("After the first game, the last winner rolls first.")),
    "draws": (_("Draws"), _("The side that moved second gets a last turn. Not with the cube.")),
    "giveaway": (_("Giveaway"), _("The first to bear off loses. Not with the cube.")),
}  # fmt: skip


def with_length(terms: Terms, length: int) -> Terms:
    """The Jacoby rule is for open sessions only."""
    return terms._replace(length=length, jacoby=terms.jacoby and length == MONEY)


def with_game(terms: Terms, game: str) -> Terms:
    """A preset brings its own length and options. Any other game keeps those that it allows."""
    if game == terms.game:
        return terms
    if game in PRESETS:
        return PRESETS[game]._replace(clock=terms.clock)
    chosen = GAMES[game]._replace(length=terms.length, clock=terms.clock)
    wanted = terms._replace(koks=terms.koks or (terms.cube and not terms.variant.koks))
    for option in (*OPTIONS, "jacoby", *(() if terms.game in PRESETS else CUSTOMS)):
        switched = _switched(chosen, option, getattr(wanted, option))
        if not switched.conflict() and switched.game == game:
            chosen = switched
    return chosen


class Chooser:
    """The set-up panel's state."""

    def __init__(self) -> None:
        self.terms = Terms()
        self.game = self.terms.game  # It stays as picked, even where the switches amount to a preset.
        self._koks_came_with_cube = False

    def begin(self, terms: Terms) -> None:
        self._koks_came_with_cube &= terms.cube and terms.koks
        self.terms, self.game = terms, terms.game

    def set_game(self, game: str) -> None:
        self.terms, self.game = with_game(self.terms, game), game

    def switches(self) -> list[str]:
        """Those that mean anything in this game."""
        if self.game in PRESETS:
            return [] if self.terms.tavli else [BAN]
        usual = GAMES[self.game]
        options = [option for option in OPTIONS if not _switched(usual, option, True).conflict()]
        jacoby = ["jacoby"] if self.terms.length == MONEY else []
        return [*options, *jacoby, *(["winner_starts"] if usual.opens_afresh else CUSTOMS)]

    def is_on(self, switch: str) -> bool:
        return self.terms.variant.ban is not None if switch == BAN else bool(getattr(self.terms, switch))

    def is_open(self, switch: str) -> bool:
        """Whether it goes with all else that is chosen."""
        if switch not in self.switches() or (switch == "jacoby" and not self.terms.cube):
            return False
        return switch == BAN or _switched(self.terms, switch, True).conflict() is None

    def switch(self, switch: str, is_on: bool) -> None:
        """The cube brings the koks along, where there can be one, and takes away only a koks that it brought."""
        if not self.is_open(switch) or is_on == self.is_on(switch):
            return
        if switch == BAN:
            self.terms = self.terms._replace(variant=CAUCASIAN if is_on else STANDARD)
            return
        self.terms = _switched(self.terms, switch, is_on)
        if switch == "koks":
            self._koks_came_with_cube = False
        elif switch == "cube" and is_on and not self.terms.koks:
            self.switch("koks", True)
            self._koks_came_with_cube = True
        elif switch == "cube" and not is_on:
            self.terms = self.terms._replace(jacoby=False, koks=self.terms.koks and not self._koks_came_with_cube)


def _switched(terms: Terms, option: str, is_on: bool) -> Terms:
    change: dict[str, Any] = {option: is_on}
    return terms._replace(**change)
