"""Changes of a table's coordinates, and the way back to its own units."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# A direction whose spread is this small a part of the widest one's is rounding, or nearly so.
COLLINEAR, NEARLY_COLLINEAR = 1e-9, 1e-4
ROWS_IN_CACHE = 4096


@dataclass(frozen=True)
class Standardized:
    """`values = (original - mean) / scale`. A constant column becomes zeros."""

    values: Array
    mean: Any
    scale: Any
    is_constant: Any

    @classmethod
    def of(cls, original: Array) -> "Standardized":
        low, high = original.min(axis=0), original.max(axis=0)
        size = np.maximum(abs(low), abs(high))
        is_constant = high / 2 - low / 2 <= size * np.finfo(float).eps
        # A power of two loses nothing, and keeps the squares below from overflowing.
        unit = np.ldexp(1.0, np.frexp(size)[1] - 1)
        values = original / unit
        mean = values.mean(axis=0)
        values -= mean
        values *= ~is_constant
        spread = np.where(
            is_constant, 1.0, np.sqrt(np.einsum("i...,i...->...", values, values) / len(values))
        )
        values /= spread
        return cls(values, mean * unit, spread * unit, is_constant)


@dataclass(frozen=True)
class Whitening:
    """`standardized @ matrix` has uncorrelated columns of variance 1, on which gradient descent is quick."""

    matrix: Array
    collinear: list[int]  # the columns that take part in an exact dependence
    nearly_collinear: list[int]

    @classmethod
    def of(cls, standardized: Array) -> "Whitening":
        # From R, not from the correlations, whose rounding would hide half of the digits.
        blocks = np.array_split(standardized, -(-len(standardized) // ROWS_IN_CACHE))
        stacked = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
        _, spreads, directions = np.linalg.svd(stacked, full_matrices=False)
        flat, thin = (spreads <= limit * spreads[0] for limit in (COLLINEAR, NEARLY_COLLINEAR))

        def involved(chosen: Any) -> list[int]:
            return [at for at, share in enumerate(np.linalg.norm(directions[chosen], axis=0)) if share > 1e-3]

        matrix = directions[~flat].T / spreads[~flat] * np.sqrt(len(standardized))
        return cls(matrix, involved(flat), involved(thin & ~flat))
