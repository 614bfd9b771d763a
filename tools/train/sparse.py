"""A matrix product that skips zeros, as the page's kernel does. Six in seven of a net's inputs are zero."""

import numpy as np
from numpy import ndarray

from tools.train.compiled import compiled

_AT_ONCE = 6  # So many rows are added up before the sums go back to memory.


@compiled
def sparse_product(sparse: ndarray, matrix: ndarray) -> ndarray:
    sums = np.zeros((len(sparse), matrix.shape[1]), np.float32)
    listed, values = np.zeros(len(matrix) + _AT_ONCE, np.uint32), np.zeros(len(matrix) + _AT_ONCE, np.float32)
    for row in range(len(sparse)):
        size = np.uint64(0)  # An unsigned index needs no check for a minus sign.
        for index in range(len(matrix)):
            listed[size], values[size] = index, sparse[row, index]
            size += np.uint64(sparse[row, index] != 0)
        for spare in range(_AT_ONCE):
            values[size + np.uint64(spare)] = 0
        for first in range(0, size, _AT_ONCE):
            a, b, c, d, e, f = listed[first : first + _AT_ONCE]
            u, v, w, x, y, z = values[first : first + _AT_ONCE]
            for unit in range(matrix.shape[1]):
                sums[row, unit] += (
                    u * matrix[a, unit] + v * matrix[b, unit] + w * matrix[c, unit]
                    + x * matrix[d, unit] + y * matrix[e, unit] + z * matrix[f, unit]
                )  # fmt: skip
    return sums
