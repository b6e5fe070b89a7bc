"""The three views of a set of pages, as counts and as unit vectors."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix: TypeAlias = Any  # a SciPy sparse array, in CSR form unless said otherwise
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Weights: TypeAlias = tuple[float, float, float]


@dataclass(frozen=True)
class Counts:
    """A row for each of n pages. `links` is (n, n): the links among the pages themselves."""

    words: Matrix
    out_links: Matrix
    in_links: Matrix
    links: Matrix
