"""What has become of each command, for showing at the spot where the player gave it."""

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.client import ClubClient, Outcome
from game.online.club.messages import Message, Pair
from game.online.club.protocol import explain
from game.ui.shell.markup import joined, tag

SETTINGS = ("name", "team", "title", "password", "link")  # Nothing else on the page shows that these have changed.


def match_spot(tournament: int, round_: int, players: Pair) -> str:
    return f"match {tournament} {round_} {sorted(players)}"


def spot_of(command: Message) -> str:
    """The same for all commands that come from one form, one match or one button."""
    match command["type"]:
        case "score" | "report":
            return match_spot(command["tournament"], command["round"], (command["winner"], command["loser"]))
        case "clear":
            return match_spot(command["tournament"], command["round"], command["players"])
        case "enter":
            return f"enter {command['tournament']} {command['member']}"
        case "start" | "pair" | "cancel":
            return f"{command['type']} {command['tournament']}"
        case "block" | "mute" | "organiser" | "remove":
            return f"{command['type']} {command['member']}"
        case "pin" | "unpin":
            return f"{command['type']} {command['notice']}"
    return command["type"]


class Feedback:
    def __init__(self, client: ClubClient) -> None:
        self._client = client
        self._outcomes: dict[str, list[Outcome]] = {}  # By spot.
        self._drawn: set[str] = set()
        self._others: list[str] = []  # The spots that `the_rest` last spoke for.

    def take_outcomes(self) -> list[Outcome]:
        new, self._client.outcomes = self._client.outcomes, []
        for outcome in new:
            spot = spot_of(outcome.command) if outcome.command else ""
            # Lines of chat and added names come in runs, and a later one's success must not hide a refusal.
            earlier = self._outcomes.get(spot, []) if spot in ("chat", "add", "notice") else []
            self._outcomes[spot] = [*(each for each in earlier if each.refusal), outcome]
        return new

    def forget(self, spot: str | None = None) -> None:
        """When the player has gone on to something else, at this spot or at all."""
        self._outcomes = {other: each for other, each in self._outcomes.items() if spot not in (None, other)}

    def forget_the_rest(self) -> None:
        """With no spot of their own, these refusals would stand above all that the player does next."""
        while self._others:
            self.forget(self._others.pop())

    def waiting(self, spot: str) -> list[Message]:
        return [command for command in self._client.outbox.waiting.values() if spot_of(command) == spot]

    def status(self, spot: str) -> Markup:
        self._drawn.add(spot)
        outcomes = self._outcomes.get(spot, [])
        if waiting := self.waiting(spot):
            how = _("Sending…") if self._client.live else _("Waiting for the server…")
            return joined(tag("p.note.pending", _quoted(command), how) for command in waiting)
        if spot in SETTINGS and outcomes and not outcomes[-1].refusal:
            return tag("p.note.saved", _("Saved."))
        return _refusals(outcomes)

    def the_rest(self) -> Markup:
        """All that no spot on this page has shown. It is drawn last."""
        drawn, self._drawn = self._drawn, set()
        count = len([command for command in self._client.outbox.waiting.values() if spot_of(command) not in drawn])
        text = ngettext("{n} change is waiting for the server.", "{n} changes are waiting for the server.", count)
        self._others = [spot for spot in self._outcomes if spot not in drawn]
        refusals = [_refusals(self._outcomes[spot]) for spot in self._others]
        return joined([*refusals, tag("p.note.pending", text.format(n=count)) if count else ""])


def _refusals(outcomes: list[Outcome]) -> Markup:
    return joined(tag("p.error", _quoted(command), explain(code)) for command, code in outcomes if code)


def _quoted(command: Message | None) -> Markup:
    """What the player typed into a field that may hold something else by now."""
    if command is None:
        return Markup()
    match command["type"]:
        case "chat" | "notice":
            return tag("q", tag("bdi", command["text"])) + " "
        case "add" | "name" | "rename":
            return tag("q", tag("bdi", command["name"])) + " "
    return Markup()
