"""The types of the arrays that pass between the layers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Matrix = sparse.csr_array[np.float32, tuple[int, int]]
type Entries = sparse.coo_array[np.float32, tuple[int, int]]
type Floats = NDArray[np.floating[Any]]  # of either width
type Ints = NDArray[np.integer[Any]]
type Flags = NDArray[np.bool_]
