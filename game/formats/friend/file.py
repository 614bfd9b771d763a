"""A friend table's log as a file, and the check of its dice."""

import json
from collections.abc import Sequence

from game.formats.friend.entry import OLDEST_VERSION, VERSION, Refused, encode, read_entry
from game.formats.friend.log import Log
from game.formats.shapes import Unknown
from game.rules import VARIANTS, ClockSpeed, GameError
from game.rules.json_fields import Json

FORMAT = "sheshbesh-friend-log"


class BadLogError(GameError):
    """The log does not hold together. The message names the first roll or entry at fault."""


def write_log(entries: Sequence[Json], names: Sequence[str], version: int = OLDEST_VERSION) -> str:
    """One entry a line, so that two players' files can be compared. `version` is the log's own."""
    top = json.dumps({"format": FORMAT, "version": version, "names": list(names)})
    return top.removesuffix("}") + ', "entries": [\n' + ",\n".join(map(encode, entries)) + "\n]}\n"


def follow(log: Log, value: object) -> Log:
    """The log after an entry that nobody has vouched for. What a later version may have written raises `Unknown`."""
    try:
        entry = read_entry(value)
        if entry.action["type"] == "open" or entry.action["type"] == "terms":
            terms = entry.action["terms"]
            if terms.get("variant", "standard") not in VARIANTS or terms.get("clock", "none") not in list(ClockSpeed):
                raise Unknown("there is no such variant or clock")
        return log.then(entry)
    except Unknown as error:
        raise Unknown(f"entry {log.length + 1} needs a later version of Sheshbesh: update it ({error})") from None
    except GameError as error:
        code = error.code if isinstance(error, Refused) else "malformed"
        where, (match, game, roll) = f"entry {log.length + 1}", log.cup.draw
        if code == "bad-share" or (code == "malformed" and isinstance(value, dict) and "roll" in value):
            which = f"roll {roll} after the opening" if roll else "the opening"
            where = f"roll {log.rolls + 1} (match {match}, game {game}, {which}; {where})"
        raise BadLogError(f"{where} is bad: {error}") from None


def verify(data: Json) -> str:
    """Checks every share, roll and play of a saved log, and says what it found."""
    if data.get("version") not in range(1, VERSION + 1):
        raise Unknown(f"this log is of version {data.get('version')!a:.20}, not {VERSION} or earlier: update Sheshbesh")
    entries = data.get("entries")
    if not isinstance(entries, list) or not entries:
        raise BadLogError("this log has no entries")
    log = Log()
    for entry in entries:
        log = follow(log, entry)
    return f"All {log.rolls} rolls follow from their shares. The hash of the log's {log.length} entries is {log.head}."
