"""Numba's compiler as a decorator that keeps a function's type."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """For small helpers that take arrays: a real call would count references to each of them."""
    return cast(Function, numba.njit(inline="always")(function))
