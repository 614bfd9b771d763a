"""Compiles every kernel for a GPU, with none at hand: `python -m tests.train.compile_for_gpu`.

It needs the `gpu` extra. It shows that the kernels are valid CUDA, and runs none of them.
"""

from types import SimpleNamespace
from unittest.mock import patch

from numba import float32, int64, uint8

with patch("torch.cuda.is_available", return_value=True):
    from tools.train import boards, compiler, endings, inputs, plays, shortlist
    from tools.train.games import GAMES

H100 = SimpleNamespace(compute_capability=(9, 0))
WORDS, ROWS, BYTES, FLOATS = int64[::1], int64[:, ::1], uint8[::1], float32[::1]
KERNELS = [
    (boards._look_up_counts, (ROWS, WORDS, WORDS, WORDS)),
    (boards._look_up_counts, (ROWS, BYTES, BYTES, BYTES)),
    (boards._copy_rows, (ROWS, WORDS, ROWS, ROWS)),
    (shortlist._keep_best, (FLOATS, ROWS, FLOATS, ROWS)),
]
for game in GAMES.values():
    KERNELS += [
        (plays.listing_kernel(game.rules), (ROWS, WORDS, ROWS, ROWS)),
        (endings.ending_kernel(game.ending), (ROWS, WORDS, WORDS, WORDS)),
        (inputs.input_kernel(game.features), (uint8[:, ::1], WORDS, WORDS, ROWS)),
    ]

for kernel, arrays in dict.fromkeys(KERNELS):
    with patch("numba.cuda.dispatcher.get_current_device", return_value=H100):
        ptx, _ = compiler.cuda.compile_ptx(kernel.entry.py_func, (int64, *arrays), cc=H100.compute_capability)
    assert ".entry" in ptx and "malloc" not in ptx
    print(len(ptx.splitlines()), "lines of PTX")
