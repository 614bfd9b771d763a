"""Checked readers for decoded JSON, which may come from a damaged file or a stranger."""

import json
import re
from typing import Any

from game.rules.errors import GameError

Json = dict[str, Any]
# Controls, and the unseen marks that reverse the text around them. Joiners stay: Persian and emoji are spelt with them.
_UNSEEN = "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"


def read_object(value: object, name: str) -> Json:
    if not isinstance(value, dict):
        raise GameError(f"{name} must be an object")
    return value


def read_list(value: object, name: str, fewest: int, most: int) -> list[Any]:
    if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
        size = str(most) if fewest == most else f"{fewest} to {most}"
        raise GameError(f"{name} must be a list of {size} items")
    return list(value)


def read_int(value: object, name: str, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise GameError(f"{name} must be a whole number from {lowest} to {highest}")
    return value


def read_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise GameError(f"{name} must be true or false")
    return value


def read_text(value: object, name: str, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise GameError(f"{name} must be text of at most {longest} characters")
    return value


def read_choice(value: object, name: str, choices: "dict[str, Any] | list[str]") -> str:
    if not isinstance(value, str) or value not in choices:
        raise GameError(f"{name} must be one of {', '.join(choices)}")
    return value


def read_matching(value: object, name: str, pattern: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise GameError(f"{name} is not written as it must be")
    return value


def clean_text(text: str, longest: int) -> str:
    """A person's text as one printable line."""
    return " ".join(re.sub(_UNSEEN, " ", text).split())[:longest].rstrip()


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
