"""What the page says about a friend table."""

from game.formats.friend.log import Log
from game.i18n import _, ngettext
from game.online.seats import Seat
from game.online.talk import phrases
from game.rules.json_fields import Json
from game.table import other
from game.ui.shell.names import describe


def ending(code: str) -> tuple[str, str]:
    """A title and a sentence for each trouble that ends a visit."""
    return {
        "mistyped": (
            _("This link is not complete"),
            _("It is mistyped or cut short. Ask your friend to send it again."),
        ),
        "no-room": (
            _("There is no such table"),
            _("The link is mistyped, withdrawn or too old. A table is forgotten after 24 hours without a move."),
        ),
        "table-full": (
            _("This table is full"),
            _("Both seats are taken, and it is closed to watchers. If a seat is yours, use its private link."),
        ),
        "version": (_("This page is too old"), _("The relay needs a newer version of the game. Reload to get it.")),
        "replaced": (_("You are playing elsewhere"), _("Your seat has moved to another tab or device.")),
        "too-many-rooms": (
            _("No table is free"),
            _("The relay is full, or your network has too many tables open. Try again later."),
        ),
        "log-full": (_("This table is worn out"), _("It can hold no more moves. Start a new one with your friend.")),
        "damaged": (
            _("This table is damaged"),
            _("The relay can no longer read its record of this table. Start a new one with your friend."),
        ),
        "mismatch": (
            _("The dice check has failed"),
            _("The relay sent a roll or a move that is not genuine, so play has stopped. Save the log as evidence."),
        ),
        "rewound": (
            _("The relay has changed the past"),
            _("Its history is not the one that this browser saw, so play has stopped. No roll will be made again."),
        ),
    }[code]


def setback(code: str | None) -> str:
    """A sentence for a trouble that may pass."""
    known = {
        None: "",
        "unreachable": _("The relay cannot be reached. Trying again…"),
        "wrong-password": _("That is not the table’s password."),
        "too-many-tries": _("Too many passwords were tried. Wait half a minute."),
        "too-fast": _("The relay is busy with your network. Trying again…"),
        "storage": _("The relay cannot save anything just now. Trying again…"),
    }
    known["too-many-sockets"] = known["too-fast"]
    return known.get(code, _("The relay refused that. Trying again…"))


def tally_line(log: Log, seat: int) -> str:
    return _("Matches won: {mine} : {theirs}").format(mine=log.tally[seat], theirs=log.tally[other(seat)])


def rematch_lines(log: Log, seat: int, friend: str) -> list[str]:
    lines = [tally_line(log, seat), _("Next: {terms}").format(terms=describe(log.terms))]
    if log.ready[seat]:
        lines.append(_("Waiting for {name} to agree to a rematch.").format(name=friend))
    elif log.ready[other(seat)]:
        lines.append(_("{name} wants a rematch.").format(name=friend))
    return lines


def rolls_checked(count: int) -> str:
    return ngettext("{n} roll checked", "{n} rolls checked", count).format(n=count)


def last_roll(entries: list[Json]) -> tuple[list[str], list[int]] | None:
    """The shares of seat 0, seat 1 and the relay that made the latest roll, and its dice."""
    last = next((index for index in reversed(range(len(entries))) if "roll" in entries[index]), None)
    if last is None:
        return None
    shares = {entry["seat"]: entry["reveal"]["share"] for entry in entries[: last + 1] if "reveal" in entry}
    return [shares[0], shares[1], entries[last]["roll"]["share"]], entries[last]["roll"]["dice"]


def wanted_title(seat: Seat) -> str:
    """What a table wants, in as few words as a tab's title has room for."""
    names = {"joined": _("Your friend is here"), "turn": _("Your turn"), "rematch": _("Rematch")}
    return names.get(seat.wanted_for) or _("New message")


def wanted_line(seat: Seat) -> str:
    lines = {
        "joined": _("{name} has joined and is waiting"),
        "turn": _("{name} is waiting for you"),
        "rematch": _("{name} wants a rematch"),
    }
    return lines.get(seat.wanted_for, "").format(name=seat.friend or _("Your friend"))


def news(before: Seat | None, seat: Seat) -> str:
    """What has happened at a table that its player should be told of."""
    if seat.wanted_for and not (before and before.wanted_for == seat.wanted_for):
        return wanted_line(seat)
    if before and seat.unread > before.unread:
        return f"{seat.friend or _('Friend')}: {phrases().get(seat.said, seat.said)}"
    return ""


def seat_lines(seat: Seat) -> tuple[str, str]:
    """A title and a note, for a list."""
    if seat.stage == "invited":
        return _("Invitation"), f"{_('Not answered yet')} · {describe(seat.terms)}"
    results = {True: _("You won, {score}"), False: _("You lost, {score}"), None: _("Finished, {score}")}
    result = results[seat.won] if seat.stage == "finished" else "{score}"
    notes = [result.format(score="{}\xa0:\xa0{}".format(*seat.score)), describe(seat.terms)]
    if seat.unread:
        notes.insert(0, ngettext("{n} unread message", "{n} unread messages", seat.unread).format(n=seat.unread))
    return wanted_line(seat) or seat.friend or _("Friend"), " · ".join(notes)
