"""A friend table's log as a file, and the check of its dice."""

import json
from collections.abc import Sequence
from contextlib import suppress

from game.formats.friend.entry import VERSION, Refused, check_entry, encode, version_needed
from game.formats.friend.log import Log
from game.rules import GameError
from game.rules.json_fields import Json

FORMAT = "sheshbesh-friend-log"


class BadLogError(GameError):
    """The log does not hold together. The message names the first roll or entry at fault."""


def write_log(entries: Sequence[Json], names: Sequence[str]) -> str:
    """One entry a line, so that two players' files can be compared. Its version is the oldest that can read it."""
    version = 1
    with suppress(LookupError, TypeError, AttributeError):  # The last entry may be the one that failed its check.
        for entry in entries:
            version = max(version, version_needed(entry))
    top = json.dumps({"format": FORMAT, "version": version, "names": list(names)})
    return top.removesuffix("}") + ', "entries": [\n' + ",\n".join(map(encode, entries)) + "\n]}\n"


def follow(log: Log, entry: object) -> Log:
    """The log after an entry that nobody has vouched for."""
    try:
        return log.then(check_entry(entry))
    except Refused as refusal:
        where, (match, game, roll) = f"entry {log.length + 1}", log.cup.draw
        if refusal.code == "bad-share" or (refusal.code == "malformed" and isinstance(entry, dict) and "roll" in entry):
            which = f"roll {roll} after the opening" if roll else "the opening"
            where = f"roll {log.rolls + 1} (match {match}, game {game}, {which}; {where})"
        raise BadLogError(f"{where} is bad: {refusal}") from None


def verify(data: Json) -> str:
    """Checks every share, roll and play of a saved log, and says what it found."""
    if data.get("version") not in range(1, VERSION + 1):
        raise BadLogError(f"this log is of version {data.get('version')!a:.20}, and the newest known is {VERSION}")
    entries = data.get("entries")
    if not isinstance(entries, list) or not entries:
        raise BadLogError("this log has no entries")
    log = Log()
    for entry in entries:
        log = follow(log, entry)
    return f"All {log.rolls} rolls follow from their shares. The hash of the log's {log.length} entries is {log.head}."
