"""Where the tensors live, and how precisely they are multiplied."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

ON_GPU: bool = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"
FAST_FLOAT = torch.float16 if ON_GPU else torch.float32

torch.backends.cuda.matmul.allow_tf32 = True
torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False


@contextmanager
def full_precision() -> Iterator[None]:
    """Elsewhere a GPU rounds the factors of a 32-bit product to three digits, which is much faster."""
    torch.backends.cuda.matmul.allow_tf32 = False
    try:
        yield
    finally:
        torch.backends.cuda.matmul.allow_tf32 = True


def empty(*shape: int, dtype: torch.dtype = torch.int64) -> Tensor:
    return torch.empty(shape, dtype=dtype, device=DEVICE)


def indexes(count: int) -> Tensor:
    return torch.arange(count, device=DEVICE)
