"""The types of the arrays that pass between the layers."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix: TypeAlias = sparse.csr_array[np.float32, tuple[int, int]]
Entries: TypeAlias = sparse.coo_array[np.float32, tuple[int, int]]
Floats: TypeAlias = NDArray[np.floating[Any]]  # of either width
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
