"""Numba, which compiles the same Python for a GPU if there is one, and else for the CPU."""

import math
from collections.abc import Callable
from inspect import signature
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from torch import Tensor

from tools.train.device import ON_GPU

if ON_GPU:
    np.row_stack = np.vstack  # NumPy 2.5 dropped it, and numba-cuda still asks for it.
    from numba import cuda
    from numba.cuda.extending import overload_method
else:
    from numba.extending import overload_method

Array: TypeAlias = Any  # A tensor, as compiled code sees it.
Function = TypeVar("Function", bound=Callable[..., object])

_THREADS_A_BLOCK = 128
_MOST_TENSORS = 4


def compiled(function: Function) -> Function:
    """Only compiled code can call the result."""
    return cast(Function, cuda.jit(function, device=True) if ON_GPU else numba.njit(function))


class Kernel:
    """Runs `work(index, *arrays)` for each index below a count: all at once on a GPU, in a loop on the CPU."""

    def __init__(self, work: Callable[..., None]) -> None:
        wanted = len(signature(work).parameters) - 1
        work = compiled(work)

        # A GPU's entry point takes a fixed number of arguments, so it gets four and passes on those that are wanted.
        def on_gpu(count: int, a: Array, b: Array, c: Array, d: Array) -> None:
            index = cuda.grid(1)
            if index < count:
                work(index, *(a, b, c, d)[:wanted])

        def on_cpu(count: int, a: Array, b: Array, c: Array, d: Array) -> None:
            for index in range(count):
                work(index, *(a, b, c, d)[:wanted])

        self.entry = cuda.jit(on_gpu) if ON_GPU else numba.njit(on_cpu)

    def __call__(self, count: int, *tensors: Tensor) -> None:
        tensors += tensors[-1:] * (_MOST_TENSORS - len(tensors))
        if ON_GPU:
            arrays = [cuda.as_cuda_array(each, sync=False) for each in tensors]
            self.entry[math.ceil(count / _THREADS_A_BLOCK), _THREADS_A_BLOCK](count, *arrays)
        else:
            self.entry(count, *(each.numpy() for each in tensors))


@overload_method(numba.types.Integer, "bit_count")
def _bit_count(bits):  # type: ignore[no-untyped-def]  # Numba wants both signatures alike, annotations too.
    """Numba lacks `int.bit_count`. The compiler knows this loop, and makes one instruction of it."""

    def count(bits):  # type: ignore[no-untyped-def]
        found = 0
        while bits:
            bits &= bits - 1
            found += 1
        return found

    return count
