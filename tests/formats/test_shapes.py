"""One declaration serves mypy and the check of what arrives."""

from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

import pytest

from game.formats.shapes import Count, Unknown, reader, types_of
from game.rules import GameError


class Row(NamedTuple):
    place: int
    name: str


class Numbered(TypedDict):
    n: NotRequired[Count]


class Move(Numbered):
    type: Literal["move", "undo"]
    steps: Annotated[list[Count], range(1, 3)]


class Table(TypedDict):
    type: Literal["table"]
    rows: dict[str, list[Row]]
    last: Move | None
    time: float


read = reader(Move | Table)
MOVE = {"type": "undo", "steps": [1, 2]}
TABLE = {"type": "table", "rows": {"a": [[1, "Ann"]]}, "last": None, "time": 3}


def test_a_good_value_comes_back_with_its_rows_named():
    assert read(MOVE) == MOVE
    assert read(TABLE)["rows"]["a"][0].name == "Ann"
    assert read(TABLE | {"last": MOVE | {"n": 4}})["last"] == MOVE | {"n": 4}
    assert types_of(Move | Table) == ["move", "undo", "table"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([], "a known 'type'"),
        ({"type": []}, "a known 'type'"),
        ({"type": "move"}, "move: the field 'steps' is missing"),
        *[(MOVE | {"steps": bad}, "'steps' has a value") for bad in ([], [1, 2, 3], [True], [-1], "12", None)],
        *[(TABLE | {"rows": bad}, "'rows' has a value") for bad in ([], {"a": [[1]]}, {"a": [["1", "Ann"]]})],
        (TABLE | {"time": True}, "'time' has a value"),
        (TABLE | {"last": TABLE}, "'last' has a value"),
    ],
)
def test_a_bad_value_is_refused_by_its_field(value, cause):
    with pytest.raises(GameError, match=cause) as refusal:
        read(value)
    assert not isinstance(refusal.value, Unknown)


@pytest.mark.parametrize("later", [{"type": "beaver"}, MOVE | {"new": 1}, TABLE | {"last": MOVE | {"new": 1}}])
def test_what_a_later_version_may_have_added_is_told_from_damage(later):
    with pytest.raises(Unknown):
        read(later)


def test_a_reader_may_skip_the_fields_that_it_does_not_know():
    assert reader(Move, skip_unknown_fields=True)(MOVE | {"new": 1}) == MOVE
