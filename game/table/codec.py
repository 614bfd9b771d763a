"""Events as JSON: {"type": "rolled", "seat": 0, "roll": [3, 1]}."""

from collections.abc import Callable
from typing import Any, get_args

from game.rules import Cube, How, Owner, Position, Roll, Step
from game.rules.json_fields import Json, read_bool, read_choice, read_int, read_list, read_object
from game.rules.situation import HIGHEST_SCORE
from game.table.events import Event, MatchEnded

KINDS = {kind._field_defaults["type"]: kind for kind in get_args(Event)}


def read_seat(value: object) -> int:
    return read_int(value, "a seat", 0, 1)


def read_steps(value: object) -> tuple[Step, ...]:
    return tuple(Step.from_json(step) for step in read_list(value, "a play", 0, 4))


def _read_seat_or_none(value: object) -> int | None:
    return None if value is None else read_seat(value)


def _read_points(value: object) -> int:
    return read_int(value, "a score", 0, HIGHEST_SCORE)


READERS: dict[str, Callable[[object], object]] = {
    "seat": read_seat,
    "roll": Roll.from_json,
    "steps": read_steps,
    "position": lambda value: Position.from_json(value, None),  # The audit knows the game, and checks it.
    "score": lambda value: tuple(map(_read_points, read_list(value, "the score", 2, 2))),
    "crawford": lambda value: read_bool(value, "crawford"),
    "turn": _read_seat_or_none,
    "starter": _read_seat_or_none,
    "cube_value": lambda value: Cube.from_json([value, Owner.NOBODY]).value,
    "cube_owner": _read_seat_or_none,
    "whole_match": lambda value: read_bool(value, "whole_match"),
    "on_time": lambda value: read_bool(value, "on_time"),
    "winner": _read_seat_or_none,
    "points": _read_points,
    "how": lambda value: How(read_choice(value, "how a game ended", list(How))),
}


def event_to_json(event: Event) -> Json:
    """Fields that have their default are left out."""
    defaults = event._field_defaults
    fields = {name: value for name, value in event._asdict().items() if name not in defaults or value != defaults[name]}
    return {"type": event.type} | {name: _plain(value) for name, value in fields.items()}


def event_from_json(value: object) -> Event:
    data = read_object(value, "an event")
    kind = KINDS[read_choice(data.get("type"), "an event's type", KINDS)]
    if kind is MatchEnded:
        return MatchEnded(read_seat(data.get("winner")))
    given = kind._field_defaults | data
    event: Event = kind(*(READERS[name](given.get(name)) for name in kind._fields[:-1]))
    return event


def _plain(value: Any) -> Any:
    if isinstance(value, Position):
        return value.to_json()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, How) else value
