"""The two forms that take more than a field or two: a new tournament, and a match's result."""

from collections.abc import Callable, Mapping
from typing import Any

from game.i18n import _
from game.online.club.messages import Message
from game.online.club.parts import Match
from game.rules import ClockSpeed, Terms
from game.ui.club.matches import as_seen, is_decided, result_command
from game.ui.club.pieces import ClubView
from game.ui.club.tournaments import read_lengths
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import describe
from web.shell.app import App
from web.shell.dom import element, fill, listen, on_click, write


class TournamentForm:
    def __init__(self, app: App) -> None:
        self._app, terms = app, app.settings.terms
        self._set_terms(terms._replace(length=terms.length or Terms().length, clock=terms.clock or ClockSpeed.NORMAL))
        listen(element("club-lengths"), "input", self._check_lengths)

    async def choose_terms(self) -> None:
        self._set_terms(await self._app.choose_terms(self._terms) or self._terms)

    def command(self, fields: Any) -> Message:
        return {
            "type": "tournament",
            "title": fields.title.value,
            "format": fields.format.value,
            "terms": (self._terms._replace(clock=ClockSpeed.NONE) if fields.boards.checked else self._terms).to_json(),
            "wait": int(fields.wait.value),
            "boards": fields.boards.checked,
            "random": fields.draw.value == "random",
            "consolation": fields.consolation.checked,
            "paced": fields.boards.checked,
            "lengths": read_lengths(fields.lengths.value) or [],
            "season": fields.season.value,
        }

    def _set_terms(self, terms: Terms) -> None:
        self._terms = terms
        write("club-terms", describe(terms))

    def _check_lengths(self, event: Any) -> None:
        is_sound = read_lengths(event.target.value) is not None
        event.target.setCustomValidity("" if is_sound else _("Give lengths from 1 to 25, such as 3, 5, 7."))


class ResultForm:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        listen(element("club-result"), "submit", self._submitted)
        on_click("club-result-cancel", element("club-result-dialog").close)
        listen(element("club-result-clear"), "click", self._clear)

    def ask(self, scene: ClubView, tournament: int, match: Match, names: Mapping[int, str]) -> None:
        self._scene, self._tournament, self._match = scene, tournament, match
        radios = {player: tag("input", type="radio", name="winner", value=player, required=True) for player in names}
        labels = (tag("label", radios[each], tag("bdi", names[each])) for each in match["players"])
        scores = [tag("option", f"{match['length']} : {points}", value=points) for points in range(match["length"])]
        unknown = tag("option", _("Not recorded"), value="") if len(scores) > 1 else ""
        fill("club-result-winner", joined(labels))
        fill("club-result-score", joined([unknown, *scores]))
        element("club-result-score").parentNode.hidden = len(scores) == 1
        element("club-result-clear").hidden = element("club-result-note").hidden = not is_decided(match)
        element("club-result-playing").hidden = is_decided(match) or not match["room"]
        element("club-result-dialog").showModal()

    def _submitted(self, event: Any) -> None:
        winner, points = int(event.target.elements.winner.value), element("club-result-score").value
        score = (self._match["length"], int(points)) if points else ()
        self._send(result_command(self._scene, self._tournament, self._match, winner, score))

    def _clear(self, event: Any) -> None:
        if event.detail > 1:
            return  # The second tap of two was aimed at the button that opened the dialog.
        element("club-result-dialog").close()
        round_, players, seen = self._match["round"], self._match["players"], as_seen(self._match)
        self._send({"type": "clear", "tournament": self._tournament, "round": round_, "players": players, "seen": seen})
