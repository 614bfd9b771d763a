"""A whole match in the page's address: `match=1.` and then the saved match, shortened, through zlib and base 64.

Turns are most of a match, so a run of them is one event: {"type": "turns", "seat": 0, "text": "31hF*52mM"}. Each is
its dice and then a letter for each step's point, small for the first die and capital for the second. A star is a hit.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from string import ascii_lowercase

from game.formats.errors import FormatError
from game.formats.record import NewerVersionError, Record
from game.i18n import _
from game.rules import OFF, Roll, Step
from game.rules.json_fields import Json, read_list, read_object, read_text
from game.table import Event, Moved, Rolled, event_to_json, other
from game.table.codec import read_seat
from game.table.match import MOST_EVENTS

VERSION = 1
LONGEST_LINK = 32_000  # Characters. Every browser takes twice that.
LARGEST_UNPACKED = 300_000  # Bytes.
LINK = re.compile(r"(?:^|#)match=([0-9]{0,6})\.?([-\w]*)", re.ASCII)
TURN = re.compile(r"([1-6])([1-6])((?:[a-yA-Y]\*?){0,4})")


def match_address(record: Record) -> str:
    """The fragment, without its #. The seeds are left out."""
    data = record._replace(seals=()).to_json() | {"events": _shortened(record.match.events)}
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")
    packed = urlsafe_b64encode(zlib.compress(text, 9) + b"\0").decode().rstrip("=")  # Chats drop a last - or _.
    if len(packed) > LONGEST_LINK or len(text) > LARGEST_UNPACKED:
        raise FormatError(_("the match is too long for a link: send it as a file"))
    return f"match={VERSION}.{packed}"


def read_match_link(text: str) -> Record | None:
    """From one of our links, with any words round it. None if the text has no such link. Every play is checked."""
    if not (link := LINK.search(text)):
        return None
    if int(link[1] or 0) > VERSION:
        raise NewerVersionError(_("the link was made by a newer Sheshbesh: reload to update"))
    try:
        packed = urlsafe_b64decode(link[2][:LONGEST_LINK] + "A" * (-len(link[2]) % 4))
        inflater = zlib.decompressobj()
        unpacked = inflater.decompress(packed, LARGEST_UNPACKED)
        data = read_object(json.loads(unpacked) if inflater.eof else None, "a match")  # Its end holds the checksum.
        events = [event for each in read_list(data.get("events"), "events", 1, MOST_EVENTS) for event in _whole(each)]
        return Record.from_json(data | {"events": events})
    except NewerVersionError:
        raise
    except (ValueError, zlib.error, RecursionError):
        raise FormatError(_("the link is damaged or cut off: ask for it again, or for a file")) from None


def _shortened(events: tuple[Event, ...]) -> list[Json]:
    written: list[Json] = []
    for before, event in zip((None, *events), events, strict=False):
        if not (isinstance(before, Rolled) and isinstance(event, Moved)):
            written.append(event_to_json(event))
            continue
        written.pop()
        if written[-1]["type"] != "turns":
            written.append({"type": "turns", "seat": event.seat, "text": ""})
        letters = (_letter(step, before.roll) for step in event.steps)
        written[-1]["text"] += f"{before.roll.first}{before.roll.second}{''.join(letters)}"
    return written


def _letter(step: Step, roll: Roll) -> str:
    letter = ascii_lowercase[step.start - 1]
    return (letter if step.die == roll.first else letter.upper()) + ("*" if step.hit else "")


def _whole(value: object) -> Iterator[Json]:
    event = read_object(value, "an event")
    if event.get("type") != "turns":
        yield event
        return
    seat = read_seat(event.get("seat"))
    for first, second, letters in TURN.findall(read_text(event.get("text"), "the turns", LARGEST_UNPACKED)):
        steps = []
        for letter, star in re.findall(r"(\w)(\*?)", letters):
            start, die = ascii_lowercase.index(letter.lower()) + 1, int(first if letter.islower() else second)
            steps.append([start, max(start - die, OFF), die, bool(star)])
        yield {"type": "rolled", "seat": seat, "roll": [int(first), int(second)]}
        yield {"type": "moved", "seat": seat, "steps": steps}
        seat = other(seat)
