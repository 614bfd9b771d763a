"""How long a table is kept, and when it must next be looked at. With that in its record, it needs no memory."""

from game.formats.friend.log import Log
from game.online.clock import DAY, Clock
from relay import notifications
from relay.store import StoredRoom

SLOW_INVITATION = 7 * DAY
SLOW_RESULT = 30 * DAY  # Unless both have seen it.


def scheduled(record: StoredRoom, log: Log, clock: Clock | None) -> StoredRoom:
    kind = "finished" if log.is_over else "slow" if log.is_slow else "live"
    if not log.is_slow and record.kind == kind and record.kept_until is None:
        return record
    record = record._replace(kind=kind, deadline=None, due=None, kept_until=None)
    if not log.is_slow:
        return record
    if not log.matches:
        return record._replace(kept_until=record.moved + SLOW_INVITATION)
    if clock and log.playing:
        deadline = round(clock.deadline[0], 3)
        record = record._replace(deadline=deadline, kept_until=deadline + SLOW_RESULT)
        return record._replace(due=min(deadline, notifications.next_due(record, log)))
    last_look = max(seat.saw_end or record.moved + SLOW_RESULT for seat in record.seats)
    return record._replace(kept_until=min(record.moved + SLOW_RESULT, max(last_look, record.moved) + DAY))
