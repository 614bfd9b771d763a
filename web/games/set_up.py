"""The one panel that holds all the terms of a match, from every way in."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from game.i18n import _, language
from game.online.clock import ALLOWANCES
from game.rules import LONGEST_OFFERED, MONEY, ClockSpeed, Terms
from game.rules.terms import GAMES
from game.ui.games import gallery
from game.ui.games.chooser import SWITCHES, Chooser, with_length
from game.ui.session.words import points
from game.ui.shell.characters import CHARACTERS, full_name
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import game_name
from web.shell import places
from web.shell.app import App
from web.shell.dialogs import Modal
from web.shell.dom import element, fill, listen, on_click, write


class SetUpPanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._chooser = Chooser()
        self._dialog = Modal[Terms]("set-up")
        _offer("set-game", {game: game_name(GAMES[game]) for game in gallery.in_order(language())})
        lengths = {str(length): points(length) for length in range(1, LONGEST_OFFERED + 1)}
        _offer("set-length", {str(MONEY): _("Open session")} | lengths)
        _offer("set-level", {level: full_name(level) for level in CHARACTERS})
        fill("set-switches", joined(_switch(name, *words) for name, words in SWITCHES.items()))
        listen(element("set-up"), "change", lambda event: self._change(event.target))
        on_click("set-up-save", self._save)

    async def ask(self, terms: Terms) -> Terms | None:
        """The level and real dice are no terms, and are saved as settings. A friend's table has no use for them."""
        self._chooser.begin(terms)
        element("set-level").value = self._app.settings.level
        element("set-by-hand").checked = self._app.settings.by_hand
        element("set-local").hidden = places.first_word(places.current()) not in ("", "games")
        self._show()
        return await self._dialog.ask()

    def _change(self, control: Any) -> None:
        chooser = self._chooser
        match control.name:
            case "game":
                chooser.set_game(control.value)
            case "length":
                chooser.terms = with_length(chooser.terms, int(control.value))
            case "clock":
                chooser.terms = chooser.terms._replace(clock=ClockSpeed(control.value))
            case switch if switch:
                chooser.switch(switch, control.checked)
        self._show()

    def _show(self) -> None:
        chooser, terms = self._chooser, self._chooser.terms
        element("set-game").value = chooser.game
        element("set-length").value = str(terms.length)
        element("set-clock").value = terms.clock.value
        for switch in element("set-switches").querySelectorAll("input"):
            switch.parentElement.hidden = switch.name not in chooser.switches()
            switch.checked, switch.disabled = chooser.is_on(switch.name), not chooser.is_open(switch.name)
        element("no-cube-note").hidden = terms.cube == terms.has_cube
        write("set-clock-line", _clock_note(terms))

    def _save(self) -> None:
        self._app.preferences.change(level=element("set-level").value, by_hand=element("set-by-hand").checked)
        self._dialog.answer(self._chooser.terms)


def _offer(select: str, labels: Mapping[str, str]) -> None:
    fill(select, joined(tag("option", label, value=value) for value, label in labels.items()))


def _switch(name: str, title: str, line: str) -> Markup:
    words = tag("span.explained", tag("span", title), " ", tag("span.note", line, id=f"set-{name}-line"))
    box = tag("input", name=name, type="checkbox", role="switch", aria_label=title, aria_describedby=f"set-{name}-line")
    return tag("label.switch", words, box)


def _clock_note(terms: Terms) -> str:
    if not terms.clock:
        return _("Each side takes as long as it likes.")
    if terms.clock.days:
        return _("A slow match: you need never be online together. Whoever misses a move loses.")
    delay, bank = ALLOWANCES[terms.clock]
    minutes, seconds = divmod(bank * max(terms.length, 1), 60)
    note = _("{delay} seconds a turn, and then a bank of {bank} for the match.")
    if terms.length == MONEY:
        note = _("{delay} seconds a turn, and then a bank of {bank} for each game.")
    return note.format(delay=delay, bank=f"{minutes}:{seconds:02}")
