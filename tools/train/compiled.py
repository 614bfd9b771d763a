"""Numba's compiler as a decorator that keeps a function's type."""

from collections.abc import Callable
from inspect import unwrap
from typing import TypeVar, cast

import numba
from numba.extending import overload, overload_method

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """For small helpers that take arrays: a real call would count references to each of them."""
    return cast(Function, numba.njit(inline="always")(function))


def compile_calls_to(*helpers: Callable[..., object]) -> None:
    """Lets compiled code call the player's own functions, without their caches."""
    for helper in helpers:
        overload(helper, strict=False)(_giving(unwrap(helper)))


def _giving(function: Function) -> Callable[..., Function]:
    return lambda *_: function


def _bit_count(bits: int) -> int:
    """The compiler knows this loop, and makes one instruction of it."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


overload_method(numba.types.Integer, "bit_count", strict=False)(_giving(_bit_count))
