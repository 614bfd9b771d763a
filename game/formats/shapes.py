"""Holds decoded JSON to a shape that is declared once, as a type, for mypy and for this check alike.

A shape is a TypedDict, a union of them told apart by `type`, a tuple, named or not, a list, a dict, a
Literal, `int`, `float`, `str`, `bool`, or one of those `| None`. `Annotated[int, check]` is judged by its check alone,
which takes the value and a name for it, and raises a GameError. `Annotated[list[int], range(1, 5)]` has 1 to 4 items.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import call
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypeVar, Union, cast, get_args, get_origin

from game.rules import GameError
from game.rules.json_fields import read_int, read_list, read_matching, read_object

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
Reader = Callable[[Any], Any]
Count = Annotated[int, partial(read_int, lowest=0, highest=10**9)]
Digest = Annotated[str, partial(read_matching, pattern="[0-9a-f]{64}")]
Seal = Annotated[str, partial(read_matching, pattern="[0-9a-f]{1,64}")]


class Unknown(GameError):
    """A type or a field that is not declared. A later version may have written it."""


def reader(shape: "TypeForm[T]", *, skip_unknown_fields: bool = False) -> Callable[[object], T]:
    """The function that returns a value of this shape, or raises a GameError that names the field."""
    return _compile(cast(Any, shape), skip_unknown_fields)


def types_of(shape: Any) -> list[str]:
    """Each `type` that a shape, or a union of shapes, may have."""
    return [tag for part in get_args(shape) or [shape] for tag in get_args(part.__annotations__["type"])]


@cache
def _compile(shape: Any, skips: bool) -> Reader:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is NotRequired:
        return _compile(parts[0], skips)
    if origin is Annotated and isinstance(parts[1], range):
        whole = _compile(parts[0], skips)
        return lambda value: whole(read_list(value, "it", parts[1][0], parts[1][-1]))
    if origin is Annotated:
        return partial(_passing, parts[1])
    if origin in (Union, UnionType) and NoneType in parts:
        present = _compile(Union[tuple(part for part in parts if part is not NoneType)], skips)  # noqa: UP007
        return lambda value: None if value is None else present(value)
    if origin in (Union, UnionType):
        return partial(_one_of, {tag: _compile(part, skips) for part in parts for tag in types_of(part)})
    if origin is Literal:
        return partial(_among, parts)
    if origin is tuple and ... not in parts:
        return partial(_row, lambda *items: items, [_compile(part, skips) for part in parts])
    if origin in (list, tuple):
        item = _compile(parts[0], skips)
        return lambda value: origin(map(item, _exactly((list, tuple), value)))
    if origin is dict and parts[1] is Any:
        return partial(read_object, name="it")
    if origin is dict:
        item = _compile(parts[1], skips)
        return lambda value: {key: item(each) for key, each in read_object(value, "it").items()}
    if shape in (int, float, str, bool):
        return partial(_exactly, (int, float) if shape is float else (shape,))
    fields = {name: _compile(hint, skips) for name, hint in shape.__annotations__.items()}
    if issubclass(shape, tuple):
        return partial(_row, shape, list(fields.values()))
    return partial(_record, fields, shape.__required_keys__, skips)


def _passing(check: Callable[[object, str], object], value: object) -> object:
    check(value, "it")
    return value


def _exactly(types: tuple[type, ...], value: Any) -> Any:
    if type(value) not in types:
        raise GameError(f"expected {types[0].__name__}")
    return value


def _among(choices: tuple[object, ...], value: object) -> object:
    if value not in choices or type(value) is not type(choices[0]):
        raise GameError("expected one of a few fixed values")
    return value


def _row(make: Callable[..., object], fields: list[Reader], value: object) -> object:
    return make(*map(call, fields, read_list(value, "it", len(fields), len(fields))))


def _record(fields: dict[str, Reader], required: frozenset[str], skips: bool, value: object) -> object:
    record = {}
    for name, item in read_object(value, "it").items():
        if read := fields.get(name):
            try:
                record[name] = read(item)
            except GameError as error:
                raise type(error)(f"the field '{name}' has a value of the wrong kind or size") from None
        elif not skips:
            raise Unknown(f"there is no field {name[:20]!a}")
    if not required <= record.keys():
        raise GameError(f"the field '{min(required - record.keys())}' is missing")
    return record


def _one_of(kinds: dict[str, Reader], value: object) -> object:
    if not isinstance(value, dict) or not isinstance(kind := value.get("type"), str):
        raise GameError("expected an object with a known 'type'")
    if kind not in kinds:
        raise Unknown("expected an object with a known 'type'")
    try:
        return kinds[kind](value)
    except GameError as error:
        raise type(error)(f"{kind}: {error}") from None
