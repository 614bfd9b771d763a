"""What the page says about a friend table."""

from game.formats.friend.log import Log
from game.i18n import _, ngettext
from game.online.protocol import Note
from game.online.seats import Seat
from game.online.talk import translated
from game.rules.json_fields import Json
from game.table import GameEnded, Match
from game.ui.shell.names import describe, final_score, score_text


def ending(code: str) -> tuple[str, str]:
    """A title and a sentence for each trouble that ends a visit."""
    return {
        "mistyped": (
            _("This link is not complete"),
            _("It is mistyped or cut short. Ask your friend to send it again."),
        ),
        "no-room": (
            _("There is no such table"),
            _("The link is mistyped, withdrawn or too old. Ask your friend for a new one."),
        ),
        "table-full": (
            _("This table is full"),
            _("Both seats are taken, and it is closed to watchers. If a seat is yours, use its private link."),
        ),
        "version": (_("This page is too old"), _("This table needs a newer version of the game. Reload to update it.")),
        "replaced": (_("You are playing elsewhere"), _("Your seat has moved to another tab or device.")),
        "too-many-rooms": (
            _("No table is free"),
            _("Too many tables are open just now. Finish or withdraw one of yours, or try again later."),
        ),
        "damaged": (
            _("This table is damaged"),
            _("Its moves can no longer be read. Start a new one with your friend."),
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
        "unreachable": _("The server cannot be reached. Trying again…"),
        "wrong-password": _("That is not the table’s password."),
        "too-many-tries": _("Too many passwords were tried. Wait half a minute."),
        "too-fast": _("The server is busy. Trying again…"),
        "storage": _("Nothing can be saved just now. Trying again…"),
        "log-full": _("This table can hold no more games. End the match if it is on, and start a new table."),
    }
    known["too-many-sockets"] = known["too-fast"]
    return known.get(code, _("That did not go through. Trying again…"))


def refusal(note: Note, code: str) -> str:
    """Why something that the player entered did not take effect."""
    if note["type"] == "password":
        return _("Your friend joined before the password was saved.")
    reasons = {
        "muted": _("An organiser has muted you."),
        "phrases-only": _("With a stranger, chat is these phrases until you both allow more."),
    }
    return reasons.get(code, _("That was not saved."))


def duration(seconds: float) -> str:
    """Rounded down, so that nobody counts on time that they have not."""
    days, hours = divmod(int(seconds // 3600), 24)
    if days:
        return (_("{days} d {hours} h") if hours else _("{days} d")).format(days=days, hours=hours)
    return (_("{hours} h") if hours else _("{minutes} min")).format(hours=hours, minutes=int(seconds // 60))


def tally_line(tally: tuple[int, int]) -> str:
    return _("Matches won: {mine} : {theirs}").format(mine=tally[0], theirs=tally[1])


def rematch_lines(log: Log, seat: Seat, tally: tuple[int, int], friend: str) -> list[str]:
    if seat.has_friend_left:
        return [tally_line(tally), _("{name} has left the table.").format(name=friend)]
    lines = [tally_line(tally), _("Next: {terms}").format(terms=describe(log.terms))]
    if seat.has_agreed:
        lines.append(_("Waiting for {name} to agree to a rematch.").format(name=friend))
    elif any(log.ready):
        lines.append(_("{name} wants a rematch.").format(name=friend))
    return lines


def last_game(match: Match, seat: int) -> str:
    """A slow match goes from one game straight to the next, with no card between."""
    ended = next((event for event in reversed(match.events) if isinstance(event, GameEnded)), None)
    if not ended or not ended.points:
        return ""
    won = ngettext("You won the last game, for {n} point.", "You won the last game, for {n} points.", ended.points)
    lost = ngettext("You lost the last game, for {n} point.", "You lost the last game, for {n} points.", ended.points)
    return (won if ended.winner == seat else lost).format(n=ended.points)


def rolls_checked(count: int) -> str:
    return ngettext("{n} roll checked", "{n} rolls checked", count).format(n=count)


def last_roll(entries: list[Json]) -> tuple[list[str], list[int]] | None:
    """The shares of seat 0, seat 1 and the relay that made the latest roll, and its dice."""
    last = next((index for index in reversed(range(len(entries))) if "roll" in entries[index]), None)
    if last is None:
        return None
    shares = {entry["seat"]: entry["reveal"]["share"] for entry in entries[: last + 1] if "reveal" in entry}
    shares |= {held["seat"]: held["share"] for held in entries[last].get("held", [])}
    return [shares[0], shares[1], entries[last]["roll"]["share"]], entries[last]["roll"]["dice"]


def wanted_title(seat: Seat) -> str:
    """What a table wants, in as few words as a tab's title has room for."""
    names = {
        "joined": _("Your friend has joined"),
        "turn": _("Your turn"),
        "hurry": _("Time is running out"),
        "rematch": _("Rematch"),
        "result": _("The match is over"),
    }
    return names.get(seat.wanted_for) or _("New message")


def wanted_line(seat: Seat) -> str:
    results = {True: _("You beat {name}"), False: _("You lost to {name}"), None: _("Your session with {name} is over")}
    lines = {
        "joined": _("{name} has joined and is waiting") if seat.is_friend_here else _("{name} has joined"),
        "turn": _("{name} is waiting for you") if seat.is_friend_here else _("Your turn against {name}"),
        "hurry": _("Time is running out against {name}"),
        "rematch": _("{name} wants a rematch"),
        "result": results[seat.won],
    }
    return lines.get(seat.wanted_for, "").format(name=seat.friend or _("Friend"))


def news(before: Seat | None, seat: Seat) -> str:
    """What has happened at a table that its player should be told of."""
    if seat.wanted_for and not (before and before.wanted_for == seat.wanted_for):
        return wanted_line(seat)
    if before and seat.unread > before.unread:
        return f"{seat.friend or _('Friend')}: {translated(seat.said)}"
    return ""


def seat_lines(seat: Seat, now: float) -> tuple[str, str]:
    """A title and a note, for a list."""
    if seat.stage == "invited":
        return _("Invitation"), f"{_('Not answered yet')} · {describe(seat.terms)}"
    notes = [score_text(seat.score), describe(seat.terms)]
    if seat.stage == "finished":
        results = {True: _("You won, {score}"), False: _("You lost, {score}"), None: _("Finished, {score}")}
        notes[0] = results[seat.won].format(score=final_score(seat.score, seat.cut_short))
    elif seat.deadline and seat.owes_move:
        notes.insert(0, _("{time} left").format(time=duration(max(0, seat.deadline - now))))
    elif seat.deadline and not seat.credentials.pending:
        notes.insert(0, _("Their move"))
    if seat.credentials.pending and seat.stage == "playing":
        notes.insert(0, _("Your move is being sent…"))
    if seat.unread:
        notes.insert(0, ngettext("{n} unread message", "{n} unread messages", seat.unread).format(n=seat.unread))
    return wanted_line(seat) or seat.friend or _("Friend"), " · ".join(notes)
