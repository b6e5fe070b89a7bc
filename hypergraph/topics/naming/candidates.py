"""Possible names, each with the pages that it would cover."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np
from scipy import sparse

from hypergraph.model.arrays import Floats, Ints, Matrix


class Source(IntEnum):
    PHRASE = auto()  # the pages have it
    MENTION = auto()  # it is the title of a page that they link to in their text, or that links to them
    MENU = auto()  # their template links to it, as to a breadcrumb
    FILING = auto()  # it is their tag, category or folder


@dataclass(frozen=True)
class Candidates:
    source: Source
    covering: Matrix  # (pages, candidates): up to 1, for how far the name is true of the page
    worth: Floats  # of each as a name, up to 1
    text_of: Callable[[int], str]


def covering(rows: Ints | Sequence[int], columns: Ints | Sequence[int], shape: tuple[int, int]) -> Matrix:
    """A one for each pair of a row and a column, however often it is given."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix
